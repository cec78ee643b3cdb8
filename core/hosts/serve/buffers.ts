// What an editor asks and tells about its buffers, which it knows by absolute path.
import { relative, sep } from "node:path";
import * as z from "zod";
import { Problem } from "../../base/problem.ts";
import { landCaptures } from "../../notes/captures/landing.ts";
import type { Memex } from "../../notes/memex.ts";
import { WHOLE_FILE } from "../../notes/privacy/digest.ts";
import { surveyFolder } from "../../notes/survey.ts";
import { isListed } from "../../vault/listing.ts";
import { canonicalPath, isSafePath } from "../../vault/paths.ts";

const bufferShape = z.object({
  path: z.string().nullish(),
  /** The unsaved text that decides whether a place is private: the top of the file, and the entries around the place. */
  context: z.string().nullish(),
});

function bufferOf(input: unknown): z.output<typeof bufferShape> {
  const parsed = bufferShape.safeParse(input);
  if (!parsed.success) throw new Problem("usage", "No buffer was described.", "Send {path, context}.");
  return parsed.data;
}

/** The folder may be reached through a link, and a note in it may be a link to somewhere else. */
function fileOf({ vault }: Memex, path: string): string | null {
  const real = canonicalPath(vault.dir);
  const names = [relative(vault.dir, path), relative(real, path), relative(real, canonicalPath(path))];
  return names.map((name) => name.replaceAll(sep, "/")).find(isSafePath) ?? null;
}

async function isPrivateFile(memex: Memex, file: string): Promise<boolean> {
  if (!isListed(file) || !memex.vault.stat(file)) return false;
  const ranges = (await surveyFolder(memex)).privacy.privateLines(file);
  // The editor shows the tags around its place, but it cannot know what is private through another file.
  return ranges.some(({ reason, lastLine }) => reason.kind !== "tag" || lastLine === WHOLE_FILE.lastLine);
}

/** A buffer's name in the folder, if it is there, and whether text taken from a place in it is private. */
export async function locate(memex: Memex, input: unknown): Promise<{ file: string | null; private: boolean }> {
  const { path, context } = bufferOf(input);
  const file = path ? fileOf(memex, path) : null;
  return {
    file,
    private: memex.privacy.hasPrivateTag(context ?? "") || (file !== null && (await isPrivateFile(memex, file))),
  };
}

/** The next search sees the save however large the folder is, and captures that waited for it land. */
export async function saved(memex: Memex, input: unknown): Promise<{ file: string | null }> {
  const { path } = bufferOf(input);
  const file = path ? fileOf(memex, path) : null;
  if (file !== null) memex.events.emit("changed", [file]);
  if (file === memex.settings.layout.inbox) await landCaptures(memex);
  return { file };
}
