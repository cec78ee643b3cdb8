import { existsSync } from "node:fs";
import type { Job } from "../../base/job.ts";
import { explain } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import { isOneFile } from "../../formats/journal/journal-name.ts";
import { defaultJournal, inJournal, type Journal, type JournalPlace } from "../../formats/journal/journal.ts";
import type { OrgDocument } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import type { Memex } from "../../notes/memex.ts";
import { isOpenTask } from "../../notes/tasks/projects.ts";
import { DEFAULT_PLACES } from "../../settings/reader.ts";
import type { SettingKey } from "../../settings/types.ts";
import { type FileProblem, plainName } from "../../vault/listing.ts";
import { isInside } from "../../vault/paths.ts";
import { layoutOnDisk } from "../open/layout.ts";
import { askEmacs } from "./ask-emacs.ts";
import { fromEmacs } from "./emacs-settings.ts";
import { findJournal, oneFileJournal } from "./journals.ts";
import { KeywordCensus, type UndeclaredKeyword } from "./keyword-census.ts";
import { findInbox, findTaskFile } from "./places.ts";
import { firstJournal, obsidianJournal } from "./vault.ts";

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
  problems: FileProblem[];
  /** What else the user should know before agreeing. */
  remarks: string[];
}

type Propose = (key: SettingKey, value: string | null | undefined, reason: string) => string | null;

const ASKED = "from your Emacs";
const KEPT_AS: Record<Journal["style"], string> = {
  daily: "it has a file a day",
  datetree: "it is a datetree",
  weektree: "it is a datetree of weeks",
  denote: "its names are Denote's",
  "org-journal": "org-journal keeps it, a file a day",
  "org-journal-weekly": "org-journal keeps it, a file a week",
  "org-journal-monthly": "org-journal keeps it, a file a month",
  "org-journal-yearly": "org-journal keeps it, a file a year",
};

/** Proposes only what differs from the defaults. */
function proposeJournal(propose: Propose, { daily, journal }: JournalPlace, source: string | null): void {
  const reason = (guessed: string): string => source ?? guessed;
  const usual = defaultJournal(journal.style);
  if (daily !== DEFAULT_PLACES.daily) propose("MEMEX_DAILY", daily || ".", reason("your journal is there"));
  if (journal.style !== (isOneFile({ daily }) ? "datetree" : "daily"))
    propose("MEMEX_JOURNAL", journal.style, reason(KEPT_AS[journal.style]));
  if (journal.name !== usual.name)
    propose("MEMEX_JOURNAL_NAME", journal.name, reason("its file names have this pattern"));
  if (journal.heading !== usual.heading)
    propose("MEMEX_JOURNAL_HEADING", journal.heading, reason("its day headlines have this pattern"));
}

/** The layout has these in the letter case that the folder has. Saved, that holds on every computer. */
const RESPELLED = [
  ["MEMEX_INBOX", "inbox"],
  ["MEMEX_GTD", "gtd"],
  ["MEMEX_NOTES", "notes"],
  ["MEMEX_ARCHIVE", "archive"],
] as const;

/** The folder that Doom Emacs gives org-attach. */
const DOOM_ATTACHMENTS = ".attach";

/** Reads the whole folder, and proposes the settings that fit it. A place that exists under its default name stays. */
export async function proposeSettings({ vault, settings }: Memex, withEmacs: boolean, job: Job): Promise<Proposal> {
  // The folder may have been filled since the memex was opened.
  const [layout, { given }] = [layoutOnDisk(settings), settings];
  const listing = await vault.list();
  const [files, encrypted] = [listing.files.map(({ file }) => file), listing.encrypted.map(plainName)];
  const emacs = withEmacs ? fromEmacs(await askEmacs(settings, job.signal), vault.dir, [...files, ...encrypted]) : null;
  const [census, openTasks, problems] = [new KeywordCensus(), new Map<string, number>(), [] as FileProblem[]];
  const journals = encrypted.map((file) => oneFileJournal(file, null));
  let done = 0;
  for await (const { file, doc, unwritable } of vault.orgFiles(() => true, problems)) {
    job.signal.throwIfAborted();
    job.progress({ label: "Looking through the folder", done: done++, unit: "items" });
    if (unwritable) problems.push({ file, reason: explain(unwritable) });
    census.add(doc);
    const tasks = doc.headlines.filter(({ todo }) => todo !== null);
    if (tasks.length * 2 >= doc.headlines.length) openTasks.set(file, tasks.filter(isOpenTask).length);
    if (![layout.inbox, layout.gtd, layout.knowledge].includes(file) && !findInbox([file]))
      journals.push(oneFileJournal(file, doc));
  }
  const troubled = new Set(problems.map(({ file }) => file));

  const proposed: ProposedSetting[] = [];
  const propose: Propose = (key, value, reason) => {
    // A dollar sign or a leading tilde would be expanded when the setting is read.
    if (given[key] || !value || /^~|[$\\]/.test(value.replace(/^\$MEMEX_DIR\//, ""))) return null;
    proposed.push({ key, value: value.normalize("NFC"), reason });
    return value;
  };
  const isUnasked = !emacs?.journal && !obsidianJournal(vault, files, true);
  const isSettled =
    given.MEMEX_DAILY || (isUnasked && [...files, ...encrypted].some((file) => inJournal(layout, file)));
  const isPossible = (file: string): boolean => !isSettled || isInside(file, layout.daily);
  const read = (file: string): OrgDocument | null =>
    isOrgFile(file) && !troubled.has(file) ? vault.org(file).doc : null;
  const guessed = findJournal(
    [...files, ...encrypted].filter(isPossible),
    read,
    journals.filter((found) => found && isPossible(found.daily)),
  );
  const sources = [
    [emacs?.journal, ASKED],
    [obsidianJournal(vault, files, guessed !== null), "from Obsidian's settings"],
    [guessed, null],
    [isSettled ? null : firstJournal(vault, layout.daily), "it suits your other notes"],
  ] as const;
  const [found, source = null] = sources.find(([each]) => each && (!isSettled || each.daily === layout.daily)) ?? [];
  if (found) proposeJournal(propose, found, source);
  for (const [key, name] of RESPELLED)
    if (layout[name] !== DEFAULT_PLACES[name]) propose(key, layout[name], `you have ${layout[name].split("/")[0]}`);

  const free = files.filter(
    (file) => !inJournal(found ?? layout, file) && file !== layout.knowledge && !troubled.has(file),
  );
  const inboxes = vault.stat(layout.inbox) ? [] : free.filter((file) => file !== layout.gtd);
  // Filing empties the inbox, so even a file that Emacs captures to must be named like one.
  const captured = findInbox(inboxes.filter((file) => emacs?.captureFiles.includes(file)));
  const inbox =
    propose("MEMEX_INBOX", captured ?? findInbox(inboxes), captured ? ASKED : "it is named like an inbox") ??
    layout.inbox;
  const lists = vault.stat(layout.gtd) ? [] : free.filter((file) => file !== inbox);
  const gtd =
    propose("MEMEX_GTD", findTaskFile(lists, openTasks), "it looks like your main list of tasks") ?? layout.gtd;
  const keywords = census.undeclared();
  const words = keywords.map(({ keyword }) => keyword).join(", ");
  if (emacs?.keywords) propose("MEMEX_TODO_KEYWORDS", emacs.keywords, ASKED);
  else if (words) propose("MEMEX_TODO_KEYWORDS", census.setting(), `headlines use ${words} with no #+TODO line`);
  const attachments =
    emacs?.attachments ?? (existsSync(vault.path(DOOM_ATTACHMENTS)) ? `/${DOOM_ATTACHMENTS}` : "data");
  if (attachments !== "data")
    propose(
      "MEMEX_ATTACHMENTS",
      attachments.replace(/^\//, "$$MEMEX_DIR/"),
      emacs?.attachments ? ASKED : "that folder exists",
    );
  if (emacs?.agenda.length) {
    const globs = new Set([...emacs.agenda, inbox, gtd].map((glob) => glob.replaceAll(/[,;{}]/g, "?")));
    propose("MEMEX_AGENDA", [...globs].join(", "), ASKED);
  }
  if (emacs?.diaryStyle) propose("MEMEX_DIARY_STYLE", emacs.diaryStyle, ASKED);
  if (emacs && !emacs.logsAlike) propose("MEMEX_AUTO_LOG", "off", "your Emacs keeps no LOGBOOK of state changes");
  const isSecret = encrypted.some((file) => inJournal(found ?? layout, file));
  const remarks = [
    ...(emacs?.remarks ?? []),
    ...(encrypted.length > 0 ? [`Memex cannot read the ${counted(encrypted.length, "encrypted file")}.`] : []),
    ...(isSecret
      ? [
          "It cannot write to an encrypted journal either: journal captures are kept outside the folder instead, for Emacs to add.",
        ]
      : []),
  ];
  return { files: files.length, settings: proposed, keywords, problems, remarks };
}
