// A removed entry's attachments go with it, unless something else may need them.
import { readdirSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { isProblem } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import { folderProperty } from "../../formats/org/attachments.ts";
import { type Headline, type OrgDocument, property } from "../../formats/org/document.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import { canonicalPath } from "../../vault/paths.ts";
import { attachmentFolders, possibleFolders } from "../links/attachments.ts";
import { isInFolder } from "../links/paths.ts";
import type { Context } from "./context.ts";
import type { Draft } from "./draft.ts";
import { linksAfter } from "./incoming-links.ts";

const MAX_NAMED = 3;

/** A folder that is named after an entry's ID is that entry's alone. Any other `DIR` may hold what is not its own. */
function isOwnFolder({ memex: { vault } }: Context, owner: Headline | OrgDocument, folder: string): boolean {
  const id = property(owner, "ID");
  if (!id || !isInFolder(folder) || folder === "") return false;
  const isLinkedIn = canonicalPath(vault.path(folder)) !== join(canonicalPath(vault.dir), folder);
  // Memex itself writes `DIR` when it moves an entry away from its files.
  return !isLinkedIn && (folderProperty(owner) === null || folder.split("/").slice(-2).join("") === id);
}

/** Whether an entry that stays has the same ID or folder, as a copy does. */
function isShared(context: Context, draft: Draft, id: string, folder: string): boolean {
  const { memex, survey } = context;
  const files = new Set([...draft.direct, ...survey.links.withKey(`id:${id}`)].map(({ file }) => file));
  return [...files].some((file) => {
    const doc = draft.after(file);
    return [doc, ...doc.headlines].some(
      (other) =>
        property(other, "ID") === id ||
        (folderProperty(other) !== null && possibleFolders(memex.vault, file, other).includes(folder)),
    );
  });
}

/** Null if another note links to it, or it cannot be read or deleted. */
function deletion(context: Context, draft: Draft, file: string): FileChange | null {
  const { memex, survey } = context;
  const others = new Set([...draft.direct.map((change) => change.file), ...survey.links.filesLinkingTo(file)]);
  others.delete(file);
  try {
    if ([...others].some((other) => linksAfter(context, draft, other).some(({ to }) => to.file === file))) return null;
    memex.writer.assertWritable(file);
    return { ...changeOf(memex.vault.read(file), []), remove: true, stash: true };
  } catch (error) {
    if (!isProblem(error)) throw error;
    return null;
  }
}

/** An entry that was cut out by hand may be about to be pasted elsewhere, so its files stay. Returns what it has to say. */
export function removeAttachments(context: Context, draft: Draft, byHand: boolean): string[] {
  const { vault } = context.memex;
  const [deleted, kept] = [new Set<string>(), new Set<string>()];
  for (const { file, doc, headline } of draft.lost()) {
    const owner = headline ?? doc;
    for (const folder of attachmentFolders(vault, file, doc, headline)) {
      if (byHand || !isOwnFolder(context, owner, folder) || isShared(context, draft, property(owner, "ID")!, folder)) {
        kept.add(`${folder || "."}/`);
        continue;
      }
      const found = readdirSync(vault.path(folder), { recursive: true, withFileTypes: true });
      for (const entry of found.filter((one) => !one.isDirectory())) {
        const path = relative(vault.dir, join(entry.parentPath, entry.name)).replaceAll(sep, "/");
        // To delete a symbolic link through the writer would delete what it leads to.
        const change = entry.isFile() ? deletion(context, draft, path) : null;
        if (change) draft.add(change);
        (change ? deleted : kept).add(path);
      }
    }
  }
  const list = (paths: Set<string>): string => {
    const more = paths.size > MAX_NAMED ? ` and ${paths.size - MAX_NAMED} more` : "";
    return context.outside ? "." : `: ${[...paths].slice(0, MAX_NAMED).join(", ")}${more}.`;
  };
  return [
    ...(deleted.size > 0 ? [`${counted(deleted.size, "attachment goes", "attachments go")} too${list(deleted)}`] : []),
    ...(kept.size > 0 ? [`Attachments that may be used elsewhere stay${list(kept)}`] : []),
  ];
}
