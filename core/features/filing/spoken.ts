import { mediaKind } from "../../formats/media.ts";
import { attachmentLinks } from "../../formats/org/links.ts";
import { isWordless } from "../../notes/captures/awaiting.ts";
import type { InboxEntry } from "../../notes/inbox.ts";

/** The words of an entry that is one line and its recordings; null for any other. */
export function spokenLine({ text, headline }: InboxEntry): string | null {
  const [line = "", ...rest] = text.split(/\n+/);
  const names = rest.map((each) => (/^\[\[.*\]\]$/.test(each) && attachmentLinks(each)[0]) || "");
  const isSpoken = names.length > 0 && names.every((name) => mediaKind(name) === "recording");
  return isSpoken && headline.children.length === 0 && !isWordless(line, names) ? line : null;
}
