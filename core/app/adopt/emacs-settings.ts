// What the user's Emacs settings mean for Memex's own.
import { relative, sep } from "node:path";
import { isDatePattern } from "../../formats/journal/date-pattern.ts";
import { defaultJournal, JOURNAL_STYLES, type JournalPlace } from "../../formats/journal/journal.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { isRelative } from "../../formats/org/attachments.ts";
import { parseKeywords } from "../../formats/org/keywords.ts";
import { canonicalPath, isInside, isSafePath } from "../../vault/paths.ts";
import type { EmacsSetUp } from "./ask-emacs.ts";

export interface FromEmacs {
  /** Files, and a glob for each folder. */
  readonly agenda: string[];
  readonly keywords: string | null;
  /** Whether Emacs logs state changes, and where Memex does. */
  readonly logsAlike: boolean;
  /** Its `calendar-date-style`, unless that is the default. */
  readonly diaryStyle: string | null;
  readonly attachments: string | null;
  /** The files that captures go to. */
  readonly captureFiles: string[];
  readonly journal: JournalPlace | null;
  readonly remarks: string[];
}

/** `files` are those of the folder, encrypted ones by their plain names. */
export function fromEmacs(emacs: EmacsSetUp, dir: string, files: readonly string[]): FromEmacs {
  const inside = (path: string | null): string | null => {
    const file = path && relative(canonicalPath(dir), canonicalPath(path)).replaceAll(sep, "/");
    return file !== null && (file === "" || isSafePath(file)) ? file : null;
  };
  // A package that is installed has its settings whether or not it is used.
  const used = (path: string | null): string | null => {
    const place = inside(path);
    return place !== null && files.some((file) => isInside(file, place)) ? place : null;
  };
  const pattern = (given: string | null | undefined): string | null => (given && isDatePattern(given) ? given : null);

  function journal(): JournalPlace | null {
    const [orgJournal, denote, roam] = [used(emacs.journalDir), used(emacs.denoteDir), used(emacs.roamDir)];
    if (orgJournal !== null) {
      const usual = defaultJournal(
        JOURNAL_STYLES.find((style) => style === `org-journal-${emacs.journalType}`) ?? "org-journal",
      );
      const prefix = emacs.journalPrefix?.startsWith("#+") ? emacs.journalPrefix : "";
      const heading = pattern(emacs.journalHeading && prefix + emacs.journalHeading) ?? usual.heading;
      return {
        daily: orgJournal,
        journal: { ...usual, heading, name: pattern(emacs.journalName?.replace(/\.gpg$/, "")) ?? usual.name },
      };
    }
    if (denote !== null) return { daily: denote, journal: defaultJournal("denote") };
    if (roam !== null) {
      const usual = defaultJournal("daily");
      return {
        daily: roam,
        journal: {
          ...usual,
          name: pattern(emacs.roamName?.replaceAll(/%<(.*?)>/g, "$1").replace(/\.gpg$/, "")) ?? usual.name,
        },
      };
    }
    for (const { file, tree } of emacs.targets) {
      const daily = tree && used(file.replace(/\.gpg$/, ""));
      if (daily) return { daily, journal: defaultJournal(tree === "weektree" ? tree : "datetree") };
    }
    return null;
  }

  const agenda = emacs.agenda.map(inside);
  const { open, done } = parseKeywords(emacs.keywords.map((words) => words.join(" ")));
  const logs = emacs.keywords.flat().some((word) => /\(.*[!@].*\)$/.test(word));
  const { attachments } = emacs;
  const rooted = attachments && !isRelative(attachments) ? inside(attachments) : null;
  const outside = agenda.filter((file) => file === null).length;
  const remarks = [
    !emacs.locks &&
      "Your Emacs makes no lock files, so Memex cannot see unsaved changes there. Set create-lockfiles to t.",
    outside > 0 &&
      `${outside} of your agenda files ${outside === 1 ? "is" : "are"} outside this folder, where Memex does not look.`,
    attachments &&
      !isRelative(attachments) &&
      !rooted &&
      "Your attachments are outside this folder, so they are not synced.",
  ];
  return {
    // To Emacs, a folder means its own files and not its subfolders.
    agenda: agenda.flatMap((file) =>
      file === null ? [] : isOrgFile(file) && files.includes(file) ? file : `${file && `${file}/`}*.org`,
    ),
    keywords: open.length > 0 && done.length > 0 ? [...new Set(open), "|", ...new Set(done)].join(" ") : null,
    logsAlike: logs && emacs.drawer === "LOGBOOK",
    diaryStyle: emacs.dateStyle === "european" || emacs.dateStyle === "iso" ? emacs.dateStyle : null,
    attachments: rooted
      ? `/${rooted}`
      : attachments && isRelative(attachments)
        ? attachments.replace(/\/+$/, "")
        : null,
    captureFiles: [emacs.notesFile, ...emacs.targets.flatMap(({ file, tree }) => (tree ? [] : file))].flatMap(
      (file) => used(file) ?? [],
    ),
    journal: journal(),
    remarks: remarks.flatMap((remark) => remark || []),
  };
}
