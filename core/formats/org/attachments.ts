// Where org-attach keeps an entry's files.
import { posix } from "node:path";
import { type Headline, type OrgDocument, property } from "./document.ts";

export const ATTACH_TAG = "ATTACH";

/**
 * The folders that an ID can stand for, relative to the memex folder. `root` is the layout's `attachments`. Org makes the
 * first for every new attachment, whatever `org-id-method` is, and takes one of the others if that exists.
 */
export function idFolders(id: string, file: string, root: string): string[] {
  const cuts = [2, 6].filter((cut) => id.length > cut).map((cut) => `${id.slice(0, cut)}/${id.slice(cut)}`);
  const base = posix.join(root.startsWith("/") ? "." : posix.dirname(file), root);
  return [...cuts, `__/${id.slice(0, 1)}/${id}`].map((folder) => posix.join(base, folder));
}

export function idFolder(id: string, file: string, root: string): string {
  return idFolders(id, file, root)[0]!;
}

/** The folder that an entry names for itself, as it is written. */
export function folderProperty(owner: Headline | OrgDocument): string | null {
  return property(owner, "DIR") || property(owner, "ATTACH_DIR") || null;
}

export function isRelative(path: string): boolean {
  return !/^(?:[~/$\\]|[a-z]:)/i.test(path);
}

/** What `org-id-method` gives: a UUID, a time stamp, or a time in base 36, backwards. `org-id-prefix` may come first. */
const GENERATED_ID =
  /^(?:[^:]+:)?(?:[\da-f]{8}-[\da-f-]{27}|\d{8}T\d{6}(?:\.\d+)?|[\da-z]{7}[01][\da-z]{3}0(?:@[\w.-]+)?)$/i;

/** Every ID that one of the folders of a path could stand for. */
export function possibleOwners(file: string): string[] {
  const folders = file.split("/").slice(0, -1);
  return folders.flatMap((rest, at) => {
    const head = folders[at - 1] ?? "";
    return folders[at - 2] === "__" ? rest : head.length === 2 || head.length === 6 ? head + rest : [];
  });
}

/** The ID of the entry that a file is attached to, if its path has org-attach's shape. */
export function attachedTo(file: string): string | null {
  return possibleOwners(file).find((id) => GENERATED_ID.test(id)) ?? null;
}

/** A name that every system allows, that git takes, and that cannot end a link. */
export function attachmentName(given: string): string {
  const name = (given.split(/[\\/]/).at(-1) ?? "")
    .normalize("NFC")
    .replaceAll(/[\p{Cc}\p{Cf}<>:"|?*[\]]/gu, "_")
    .replaceAll(/\s+/g, " ")
    .replaceAll(/^[\s.#~]+|[\s.~]+$/g, "");
  const { name: stem, ext } = posix.parse(name || "file");
  const short = Array.from(stem).slice(0, 60).join("");
  return (/^(?:con|prn|aux|nul|com\d|lpt\d)$/i.test(short) ? `${short}_` : short) + ext.slice(0, 16);
}

/** A name that is free among others, whatever their case. */
export function freeName(name: string, taken: readonly string[]): string {
  const { name: stem, ext } = posix.parse(name);
  let free = name;
  for (let count = 2; taken.some((other) => other.toLowerCase() === free.toLowerCase()); count++) {
    free = `${stem}-${count}${ext}`;
  }
  return free;
}
