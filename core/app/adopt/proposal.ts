import type { Job } from "../../base/job.ts";
import { explain } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { isOpenTask } from "../../notes/tasks/projects.ts";
import type { SettingKey } from "../../settings/types.ts";
import type { FileTrouble } from "../../vault/listing.ts";
import { isInside } from "../../vault/paths.ts";
import { KeywordCensus, keywordSetting, type UndeclaredKeyword } from "./keyword-census.ts";
import { findInbox, findJournal, findTaskFile } from "./places.ts";

export interface ProposedSetting {
  key: SettingKey;
  value: string;
  reason: string;
}

export interface Proposal {
  /** How many Org, Markdown and text files there are. */
  files: number;
  /** Only those that the user has not set. */
  settings: ProposedSetting[];
  keywords: UndeclaredKeyword[];
  /** Files that Memex cannot read, or will never write. */
  problems: FileTrouble[];
}

/** Reads the whole folder, and proposes the settings that fit it. A place that exists under its default name stays. */
export async function proposeSettings({ vault, settings }: Memex, job: Job): Promise<Proposal> {
  const { layout, given } = settings;
  const files = (await vault.list()).files.map(({ file }) => file);
  const [census, openTasks, problems] = [new KeywordCensus(), new Map<string, number>(), [] as FileTrouble[]];
  let done = 0;
  for await (const { file, doc, unwritable } of vault.orgFiles(() => true, problems)) {
    job.signal.throwIfAborted();
    job.progress({ label: "Looking through the folder", done: done++, unit: "items" });
    if (unwritable) problems.push({ file, reason: explain(unwritable) });
    census.add(doc);
    const tasks = doc.headlines.filter(({ todo }) => todo !== null);
    if (tasks.length * 2 >= doc.headlines.length) openTasks.set(file, tasks.filter(isOpenTask).length);
  }

  const proposed: ProposedSetting[] = [];
  const propose = (key: SettingKey, value: string | null, reason: string): string | null => {
    // A dollar sign or a leading tilde would be expanded when the setting is read.
    if (given[key] || value === null || /^~|[$\\]/.test(value)) return null;
    proposed.push({ key, value: value.normalize("NFC"), reason });
    return value;
  };
  const hasLogs = files.some((file) => isInside(file, layout.daily));
  const daily =
    propose("MEMEX_DAILY", hasLogs ? null : findJournal(files), "its files are named after days") ?? layout.daily;
  const free = files.filter(
    (file) => !isInside(file, daily) && file !== layout.knowledge && !problems.some((trouble) => trouble.file === file),
  );
  const inboxes = vault.stat(layout.inbox) ? [] : free.filter((file) => file !== layout.gtd);
  const inbox = propose("MEMEX_INBOX", findInbox(inboxes), "it is named like an inbox") ?? layout.inbox;
  const lists = vault.stat(layout.gtd) ? [] : free.filter((file) => file !== inbox);
  propose("MEMEX_GTD", findTaskFile(lists, openTasks), "it looks like your main list of tasks");
  const keywords = census.undeclared();
  const words = keywords.map(({ keyword }) => keyword).join(", ");
  propose(
    "MEMEX_TODO_KEYWORDS",
    words ? keywordSetting(settings.keywords, keywords) : null,
    `headlines use ${words} with no #+TODO line`,
  );
  return { files: files.length, settings: proposed, keywords, problems };
}
