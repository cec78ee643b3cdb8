// The type checker runs this test: each line that expects an error is a leak that must not compile.
import type { Embedder } from "../../core/base/model-types.ts";
import type { Entry } from "../../core/notes/entry.ts";
import type { Guarded } from "../../core/notes/guarded.ts";
import type { InboxEntry } from "../../core/notes/inbox.ts";
import { passagesOf } from "../../core/services/search/passages.ts";

export async function leaks(embedder: Embedder, entry: Guarded<Entry>, capture: Guarded<InboxEntry>, unchecked: Entry) {
  // @ts-expect-error An entry shows no text until it is known to be public.
  await embedder.embed([entry.heading]);
  // @ts-expect-error Nor does a capture.
  await embedder.embed([capture.text]);
  // @ts-expect-error Only a public entry is cut into passages for the embedder.
  passagesOf(unchecked, "a.org");
  if (!entry.private) await embedder.embed(passagesOf(entry, "a.org").map(({ text }) => text));
}
