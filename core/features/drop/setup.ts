import { hostname } from "node:os";
import { Problem } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import { attachmentName } from "../../formats/org/attachments.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { DROP_MARKER, type DropFolder, dropFolders, formatMarker } from "../../notes/captures/drop-marker.ts";
import type { Memex } from "../../notes/memex.ts";
import { StateFile } from "../../vault/state-file.ts";
import { arrivalsIn } from "./arrivals.ts";

const DEFAULT_NAME = "drop";

/** Host names change, and two computers can have the same. */
const COMPUTER = new StateFile("computer.json", {
  parse: (stored) => {
    const { id } = stored as { id?: unknown };
    return typeof id === "string" ? { id } : null;
  },
});

export function isTakenHere({ vault }: Memex, { computer }: DropFolder): boolean {
  return COMPUTER.read(vault)?.id === computer;
}

function assertFree({ vault, settings: { layout } }: Memex, folder: string): void {
  const another = "Choose another name for the drop folder.";
  if (attachmentName(folder) !== folder)
    throw new Problem("usage", `“${folder}” is not a plain name for a folder in the memex.`, another);
  const own = [layout.inbox, layout.gtd, layout.daily, layout.notes, layout.archive, layout.attachments];
  const isOwn = own.some((path) => path.replace(/^\//, "").split("/")[0]?.toLowerCase() === folder.toLowerCase());
  if (isOwn) throw new Problem("refused", `Memex keeps notes or attachments in ${folder}/.`, another);
  const { length } = arrivalsIn(vault, folder);
  if (length > 0) {
    const message = `${folder}/ already holds ${counted(length, "file")}, and a drop folder is emptied into the inbox.`;
    throw new Problem("refused", message, "Choose another name for it, or move them out first.");
  }
}

/** Makes a drop folder, or takes over the one that there is. Its files are then taken by this computer alone. */
export async function takeHere(memex: Memex, named: string | undefined): Promise<DropFolder> {
  const { vault } = memex;
  const known = dropFolders(vault.dir).map(({ folder }) => folder);
  const folder = named?.replace(/\/$/, "") ?? known[0] ?? DEFAULT_NAME;
  if (!known.includes(folder)) assertFree(memex, folder);
  const computer = COMPUTER.read(vault)?.id ?? memex.newId();
  COMPUTER.write(vault, { id: computer });
  const marker = { folder, computer, name: hostname() };
  await memex.writer.apply(() => {
    const source = vault.read(`${folder}/${DROP_MARKER}`);
    const changes = [changeOf(source, [{ start: 0, end: source.text.length, text: formatMarker(marker) }])];
    const summary = `This computer now empties ${folder}/ into the inbox`;
    return { kind: "init", label: "init: choose the computer that empties the drop folder", summary, changes };
  });
  return marker;
}
