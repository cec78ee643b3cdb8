// Words a new day's headline, and those of its month or week, as the days before it are worded.
import { ancestors, type Headline } from "../org/document.ts";
import { plainTitle } from "../org/titles.ts";
import { type DatedText, hasDatePart, namesLike } from "./date-names.ts";
import { commonPattern, DAY_CODES, formatDate, namesDay, patternsOf, PERIOD_CODES, weekStart } from "./date-pattern.ts";
import { dateOf, type Day } from "./log-day.ts";

/** The share of days whose month or week headline a pattern must explain. The rest may be misfiled. */
const MIN_GROUP_SHARE = 0.8;

export function datedTitle(entry: Headline, day: string): DatedText {
  return { text: plainTitle(entry.title), date: dateOf(day) };
}

/** The pattern that most days' titles follow. A word in it may be a name in a language that is not known. */
export function headingOf(titles: readonly DatedText[]): string | null {
  const names = namesLike(titles);
  const isPlain = (pattern: string): boolean =>
    namesDay(pattern) && !(/%[AaBb]/.test(pattern) ? /\p{L}{4}/u : /\p{L}{2}/u).test(pattern.replaceAll(/%-?./g, " "));
  const common = commonPattern(titles.map((title) => patternsOf(title, DAY_CODES, names).filter(isPlain)));
  return common && common.share >= 0.5 ? common.pattern : null;
}

/** A date by a pattern, in the language of some titles. */
export function wordedLike(
  pattern: string,
  date: Date,
  titles: readonly DatedText[],
  context?: readonly DatedText[],
): string {
  return formatDate(pattern, date, /%[AaBb]/.test(pattern) ? namesLike(titles, context) : undefined);
}

/** A group is named after its days, or else after the Monday or the Sunday that starts their week. */
const GROUPINGS = [
  { codes: PERIOD_CODES, anchor: (date: Date) => date },
  ...[1, 0].map((weekday) => ({ codes: DAY_CODES, anchor: (date: Date) => weekStart(date, weekday) })),
];

function groupTitle(groups: readonly DatedText[], days: readonly DatedText[], date: Date): string | null {
  const { text } = groups[0]!;
  // Such as "Journal", above all the days.
  if (groups.every((group) => group.text === text) && !hasDatePart(text)) return text;
  const titles = GROUPINGS.flatMap(({ codes, anchor }) => {
    const samples = groups.map((group) => ({ ...group, date: anchor(group.date) }));
    const names = namesLike(samples, days);
    const common = commonPattern(samples.map((sample) => patternsOf(sample, codes, names)));
    if (!common || common.share < MIN_GROUP_SHARE) return [];
    // The weeks around New Year are counted in the year of their Thursday.
    const pattern =
      /%-?V/.test(common.pattern) && !/%-?[dmBb]/.test(common.pattern)
        ? common.pattern.replace("%Y", "%G")
        : common.pattern;
    return { share: common.share, title: formatDate(pattern, anchor(date), names) };
  });
  return titles.sort((a, b) => b.share - a.share)[0]?.title ?? null;
}

/** The titles to stand above a new day, outermost first; null if they follow no rule. `days` are nearest first. */
export function groupTitles(days: readonly Day[], date: Date): string[] | null {
  const depth = days[0] ? ancestors(days[0].entry).length : 0;
  const peers = days.filter(({ entry }) => ancestors(entry).length === depth);
  const own = peers.map(({ entry, day }) => datedTitle(entry, day));
  const titles = Array.from({ length: depth }, (_, at) =>
    groupTitle(
      peers.map(({ entry, day }) => datedTitle(ancestors(entry)[at]!, day)),
      own,
      date,
    ),
  );
  return titles.every((title) => title !== null) ? titles : null;
}
