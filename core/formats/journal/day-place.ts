// Where in a log an entry goes, and the headlines that must be made above it.
import { type Headline, type OrgDocument, property } from "../org/document.ts";
import { formatDrawer } from "../org/format.ts";
import { dayIn, isoDay } from "../org/timestamp.ts";
import { formatDate } from "./date-pattern.ts";
import { type Journal, dayProperty, treeDays, treeKey } from "./journal.ts";

export interface DayPlace {
  readonly at: number;
  /** LF text, to go before the entry. */
  readonly headings: string;
  /** The entry's own. */
  readonly level: number;
}

interface Step {
  /** Sorts as its dates do. */
  readonly key: string;
  readonly text: string;
}

export function spansDays({ style }: Journal): boolean {
  return style.startsWith("org-journal-");
}

/** Goes down by the steps that are there, and makes the rest, in the order that their siblings have. */
function descend(
  doc: OrgDocument,
  root: Headline | null,
  steps: readonly Step[],
  keyOf: (entry: Headline) => string | null,
): DayPlace {
  const [step, ...rest] = steps;
  const level = root?.children.at(-1)?.level ?? (root?.level ?? 0) + 1;
  const end = root?.subtreeEnd ?? doc.text.length;
  if (!step) return { at: end, headings: "", level };
  const siblings = (root?.children ?? doc.headlines.filter(({ parent }) => !parent)).flatMap((entry) => {
    const key = keyOf(entry);
    return key === null ? [] : { entry, key };
  });
  const found = siblings.find(({ key }) => key === step.key);
  if (found) return descend(doc, found.entry, rest, keyOf);
  const newestFirst = (siblings[0]?.key ?? "") > (siblings.at(-1)?.key ?? "");
  const after = siblings.find(({ key }) => key > step.key !== newestFirst);
  return {
    at: after?.entry.start ?? siblings.at(-1)?.entry.subtreeEnd ?? end,
    headings: steps.map(({ text }, depth) => `${"*".repeat(level + depth)} ${text}`).join(""),
    level: level + steps.length,
  };
}

export function placeOfDay(doc: OrgDocument, journal: Journal, date: Date): DayPlace {
  const { style, heading } = journal;
  if (style.endsWith("tree")) {
    const levels = [...(style === "weektree" ? ["%G", "%G-W%V"] : ["%Y", "%Y-%m %B"]), "%Y-%m-%d %A"];
    const steps = levels
      .map((level) => formatDate(level, date))
      .map((text) => ({ key: text.replace(/ .*/, ""), text: `${text}\n` }));
    const marked = doc.headlines.find((entry) => property(entry, "DATE_TREE") ?? property(entry, "WEEK_TREE"));
    return descend(doc, marked ?? treeDays(doc).at(-1)?.parent?.parent?.parent ?? null, steps, treeKey);
  }
  if (heading === "" || heading.startsWith("#+") || style === "denote")
    return { at: doc.text.length, headings: "", level: 1 };
  const [key, title] = [isoDay(date), formatDate(heading, date)];
  const text = `${title}\n${spansDays(journal) ? formatDrawer({ CREATED: formatDate("%Y%m%d", date) }) : ""}`;
  // A day's own file starts with its headline, in whatever language Emacs wrote that.
  const isOwn = (entry: Headline): boolean =>
    entry.title === title || (style === "org-journal" && entry === doc.headlines[0]);
  return descend(
    doc,
    null,
    [{ key, text }],
    (entry) => dayProperty(entry) ?? (isOwn(entry) ? key : dayIn(entry.title)),
  );
}
