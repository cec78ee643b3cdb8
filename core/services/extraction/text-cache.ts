// The text of pictures and PDFs, kept by content, so that a file that is moved, copied or checked out again is not read again.
import { subtle } from "node:crypto";
import { rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { fileProblem } from "../../base/problem.ts";
import type { FileInfo } from "../../vault/listing.ts";
import { MAX_ATTACHMENT_BYTES, sha256 } from "../../vault/source.ts";
import { type StateFile, StateFolder } from "../../vault/state-file.ts";
import type { Vault } from "../../vault/vault.ts";

const shape = z.object({
  /** A picture has one. None if the file cannot be read. */
  pages: z.array(z.string()),
  /** The pages, from 0, that are scans and have yet to be read. */
  unread: z.array(z.number()),
  /** A picture's, from its text. */
  title: z.string(),
  /** Why it has no text, or not all of it. It follows the file's name in a sentence. */
  remark: z.string().nullable(),
  /** The reader crashed or ran out of time, which another try may not. */
  failed: z.boolean().optional(),
});
export type DocumentText = z.output<typeof shape>;

const TEXTS = new StateFolder("cache/text/*.json", shape);
/** Which content a file had at a stamp, so that a look at the folder need not hash every picture. */
const CONTENTS = new StateFolder("cache/text/*.file", z.object({ content: z.string() }));

export function noText(remark: string): DocumentText {
  return { pages: [], unread: [], title: "", remark };
}

function stampKey({ file, stamp }: FileInfo): string {
  return sha256(`${file}\n${stamp}`).slice(0, 32);
}

/** Null if it has not been read yet. */
export function knownText(vault: Vault, info: FileInfo): DocumentText | null {
  if (info.size > MAX_ATTACHMENT_BYTES) return noText("is over the 25 MB limit, so its text is not read");
  const known = CONTENTS.file(stampKey(info)).read(vault);
  return known && TEXTS.file(known.content).read(vault);
}

/** Records what a file holds, and gives the place for its text. */
export async function cacheFor(vault: Vault, info: FileInfo): Promise<StateFile<DocumentText>> {
  const record = CONTENTS.file(stampKey(info));
  const known = record.read(vault);
  if (known) return TEXTS.file(known.content);
  const bytes = await readFile(vault.path(info.file)).catch((error: unknown) => {
    throw fileProblem(error, "read", info.file);
  });
  // This hash is computed off the main thread.
  const content = `${bytes.length}-${Buffer.from(await subtle.digest("SHA-256", bytes)).toString("hex", 0, 16)}`;
  record.write(vault, { content });
  return TEXTS.file(content);
}

/** The text of a file that was deleted must not stay behind. That of one which may only have moved does. */
export function forgetOtherTexts(vault: Vault, present: readonly FileInfo[]): void {
  const [byKey, keys] = [new Map(present.map((info) => [stampKey(info), info])), new Set(CONTENTS.ids(vault))];
  const stale = [...keys].filter((key) => !byKey.has(key));
  // Earlier releases kept the text of PDFs there.
  if (!vault.dryRun) rmSync(join(vault.state, "cache/pdf"), { recursive: true, force: true });
  if (stale.length === 0) return;
  const contentOf = (key: string): string => CONTENTS.file(key).read(vault)?.content ?? "";
  const used = new Set([...keys].filter((key) => byKey.has(key)).map(contentOf));
  const unreadSizes = new Set([...byKey].flatMap(([key, { size }]) => (keys.has(key) ? [] : size)));
  for (const key of stale) {
    const content = contentOf(key);
    if (!used.has(content) && unreadSizes.has(Number.parseInt(content, 10))) continue;
    if (!used.has(content)) TEXTS.file(content).remove(vault);
    CONTENTS.file(key).remove(vault);
  }
}
