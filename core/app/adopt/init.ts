import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Job } from "../../base/job.ts";
import { fileProblem } from "../../base/problem.ts";
import { ensureRepository } from "../../features/sync/commit.ts";
import { takeBaseline } from "../../features/tasks/upkeep.ts";
import { isOneFile } from "../../formats/journal/journal-name.ts";
import { formatEntry } from "../../formats/org/format.ts";
import { DEFAULT_KEYWORDS } from "../../formats/org/keywords.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { appendEntries } from "../../formats/splices/insert.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { giveConsent, hasConsent } from "../../notes/consent.ts";
import { linkedFileHeader, taskFileHeader } from "../../notes/headers.ts";
import type { Memex } from "../../notes/memex.ts";
import { encryptedTwin } from "../../vault/encryption.ts";
import { LOOSE_TASKS } from "../../notes/tasks/projects.ts";
import { saveSettings } from "../../settings/save.ts";
import type { SettingKey } from "../../settings/types.ts";
import { isIgnoredName } from "../../vault/listing.ts";
import { type Preview, previewAdoption, valuesOf, withSettings } from "./preview.ts";

export interface Initialised {
  dir: string;
  /** False while automation waits for the user to agree. */
  adopted: boolean;
  created: string[];
  /** The proposed settings that were saved. If there are any, the host must open the memex again. */
  saved: SettingKey[];
  /** Null for a new folder, and for one that was adopted before, unless Emacs was asked. */
  preview: Preview | null;
}

/** Whether the folder holds any file that Memex did not put there. A capture can come before `init`. */
function holdsOthersFiles({ vault, actionLog, settings }: Memex): boolean {
  const { inbox } = settings.layout;
  const madeInbox = (): boolean =>
    actionLog.since(0).some(({ row }) => row.files.some(({ file, before }) => file === inbox && before === null));
  const holds = (folder: string): boolean =>
    readdirSync(join(vault.dir, folder), { withFileTypes: true }).some((entry) => {
      const file = folder + entry.name;
      if (isIgnoredName(entry.name)) return false;
      return entry.isDirectory() ? holds(`${file}/`) : file !== inbox || !madeInbox();
    });
  try {
    return vault.exists() && holds("");
  } catch {
    // What cannot be looked into may hold anything.
    return true;
  }
}

async function createMissing(memex: Memex, adopted: boolean, addsDefaults: boolean): Promise<string[]> {
  const { vault, settings } = memex;
  const { layout } = settings;
  const tasks = { level: 1, title: LOOSE_TASKS, properties: { CREATED: inactiveStamp(memex.clock()) } };
  // A file that declares its keywords can have NEXT, though the user's other files do not.
  const both = (state: "open" | "done"): string[] => [
    ...new Set([...DEFAULT_KEYWORDS[state], ...settings.keywords[state]]),
  ];
  const keywords = addsDefaults ? { ...settings.keywords, open: both("open"), done: both("done") } : settings.keywords;
  const starters = [
    [layout.inbox, taskFileHeader(memex, "Inbox", keywords)],
    [layout.gtd, taskFileHeader(memex, "Tasks and projects", keywords) + formatEntry(tasks, settings.keywords)],
    [layout.knowledge, linkedFileHeader(memex, "Notes")],
  ] as const;
  const missing = (): (typeof starters)[number][] =>
    starters.filter(([file]) => !vault.stat(file) && !encryptedTwin(vault, file));
  if (memex.dryRun) return missing().map(([file]) => file);
  try {
    for (const folder of [isOneFile(layout) ? "" : layout.daily, layout.notes, layout.archive]) {
      mkdirSync(folder ? vault.path(folder) : vault.dir, { recursive: true });
    }
  } catch (error) {
    throw fileProblem(error, "write", vault.dir);
  }
  vault.presence.claim();
  if (settings.sync !== "off") await ensureRepository(memex);
  const action = await memex.writer.apply(() => ({
    kind: "init",
    label: "init: create the memex",
    changes: missing().map(([file, text]) => {
      const source = vault.org(file);
      return changeOf(source, [appendEntries(source.doc, text)]);
    }),
    // Looking at what Memex would do must add nothing to the user's own history.
    commitLater: !adopted,
  }));
  return action?.files.map(({ file }) => file) ?? [];
}

/** Creates what is missing. A folder that has files already keeps them as they are, and is adopted only with `adopt`. */
export async function initFolder(
  opened: Memex,
  { adopt, emacs }: { adopt: boolean; emacs: boolean },
  job: Job,
): Promise<Initialised> {
  opened.vault.presence.claim();
  const agreed = hasConsent(opened);
  const isOthers = !agreed && holdsOthersFiles(opened);
  const preview = isOthers || (emacs && opened.vault.exists()) ? await previewAdoption(opened, emacs, job) : null;
  const adopted = adopt || !isOthers;
  const proposed = preview?.settings ?? [];
  const saved = adopt ? proposed : [];
  // With the proposed settings, so that no second inbox or task file is planted beside the user's own.
  const created = await withSettings(opened, isOthers || adopt ? proposed : [], async (memex) => {
    const files = await createMissing(
      memex,
      adopted,
      proposed.some(({ key }) => key === "MEMEX_TODO_KEYWORDS"),
    );
    if (adopted && !agreed) await takeBaseline(memex);
    return files;
  });
  if (saved.length > 0 && !opened.dryRun) saveSettings(opened.settings, valuesOf(saved));
  if (adopted && !agreed) giveConsent(opened);
  opened.vault.presence.claim();
  return { dir: opened.vault.dir, adopted, created, saved: saved.map(({ key }) => key), preview };
}
