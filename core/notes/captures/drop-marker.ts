// A folder is a drop folder only while it holds this file, so one of the user's own is never emptied, whatever its name.
// The file syncs with the folder, and so tells every computer which one of them takes what arrives.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../../base/problem.ts";

export const DROP_MARKER = "memex-drop.conf";

export interface DropFolder {
  /** Directly in the memex folder. */
  readonly folder: string;
  /** The ID of the computer that takes its files, and its name for a person. */
  readonly computer: string;
  readonly name: string;
}

export function formatMarker({ folder, computer, name }: DropFolder): string {
  return [
    "# Memex turns each file that is saved into this folder into a capture, and then removes it from here.",
    "# Only the computer named below does so. Delete this file to stop it.",
    `folder = ${folder}`,
    `computer = ${computer}`,
    `name = ${name}`,
    "",
  ].join("\n");
}

/** Null unless the marker is there and names this very folder: it may have been moved or copied by mistake. */
export function dropFolderAt(dir: string, folder: string): DropFolder | null {
  try {
    const text = readFileSync(join(dir, folder, DROP_MARKER), "utf8").normalize("NFC");
    const value = (key: string): string => new RegExp(`^${key} *=(.*)`, "m").exec(text)?.[1]?.trim() ?? "";
    return value("folder") === folder.normalize("NFC")
      ? { folder, computer: value("computer"), name: value("name") }
      : null;
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return null;
  }
}

export function dropFolders(dir: string): DropFolder[] {
  const folders = readdirSync(dir, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.flatMap(({ name }) => dropFolderAt(dir, name) ?? []);
}
