import type { OrgDocument } from "../formats/org/document.ts";
import { isOrgFile } from "../formats/org/file-names.ts";
import type { Privacy } from "../formats/org/privacy.ts";
import { scanOrg } from "../formats/org/scan.ts";
import type { Layout } from "../settings/types.ts";
import { isInside } from "../vault/paths.ts";
import type { Vault } from "../vault/vault.ts";
import type { Captured } from "./capture-log.ts";
import type { Entry, EntryKind } from "./entry.ts";
import { orgEntries } from "./org-entries.ts";
import { textEntries } from "./text-entries.ts";

/** All that reading notes takes, in any thread. */
export interface Folder {
  readonly vault: Vault;
  readonly layout: Layout;
  readonly privacy: Privacy;
}

interface ReadFile {
  readonly text: string;
  /** Null unless it is Org. */
  readonly doc: OrgDocument | null;
  /** In file order. The first stands for the file itself, and may be empty. */
  readonly entries: readonly Entry[];
}

function plainKind(layout: Layout, file: string): EntryKind {
  if (file === layout.knowledge) return "section";
  if (file === layout.inbox) return "capture";
  return isInside(file, layout.daily) && (layout.daily !== "" || /\d{4}/.test(file)) ? "journal" : "entry";
}

/** Throws a Problem that names the file if it cannot be read. */
export function readEntries({ vault, layout, privacy }: Folder, file: string): ReadFile {
  const { text } = vault.read(file);
  const kind = plainKind(layout, file);
  if (!isOrgFile(file)) return { text, doc: null, entries: textEntries(file, text, kind, privacy.hasPrivateTag(text)) };
  const doc = scanOrg(text, vault.keywords);
  return { text, doc, entries: orgEntries(file, doc, kind, privacy) };
}

/** A capture that has not reached the inbox. */
export function waitingEntry(privacy: Privacy, { id, text, time, kind }: Captured): Entry {
  const [heading = "", ...rest] = text.trim().split("\n");
  const long = heading.length > 200;
  return {
    kind: "capture",
    line: 1,
    start: 0,
    end: 0,
    subtreeEnd: 0,
    id,
    heading: long ? heading.slice(0, 200) : heading,
    path: [],
    todo: /^(?:TODO|NEXT)(?= )/.exec(heading)?.[0] ?? (kind === "task" ? "TODO" : null),
    done: false,
    tags: text.match(/(?<=(?:^|\s)#)\p{L}[\p{L}\p{N}_@]*/gu)?.slice(0, 64) ?? [],
    time: Date.parse(time),
    private: privacy.hasPrivateTag(text),
    blocks: [{ line: 1, text: long ? text : rest.join("\n") }],
    asides: "",
  };
}
