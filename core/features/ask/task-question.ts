import { wordSet } from "../../formats/text/words.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import type { AgendaGroup } from "../../notes/tasks/groups.ts";

export interface TaskQuestion {
  /** None stands for every group. */
  readonly groups: readonly AgendaGroup[];
  /** The first and last day asked about, such as `2026-04-14`. */
  readonly days: readonly [string, string] | null;
  /** It asks for dates, so a task without one is no answer. */
  readonly dated: boolean;
  /** The folded words that say which tasks are meant. */
  readonly topic: readonly string[];
}

// All of these are matched against the question's folded words, joined by spaces.
const ABOUT_TASKS =
  /\b(?:tasks?|todos?|to dos?|agenda|my (?:plate|schedule|calendar|list)|appointments?|next (?:actions?|steps?)|(?:i|we) (?:\w+ )?(?:do|be doing|work on|working on)|(?:have|left|need) to do|ukol\w*|agend\w|u?delat|schuzk\w+|me ceka|v planu|aufgaben?|termine?|zu tun|erledigen|steht(?: \w+){0,3} an)\b/;
const ABOUT_DATES =
  /\b(?:due(?! to)|deadlines?|scheduled|planned|coming up|upcoming|terminy?|fallig|frist\w*)\b|^(?:when|what time|kdy|v kolik|wann)\b/;
// Questions about the past, about how to do something, or about what a thing is.
const FOR_THE_NOTES =
  /\b(?:did|was i|were|done|finished|completed|yesterday|last|jsem|jsme|vcera|gestern|erledigt|gemacht)\b|^how (?!many)|^what is an? /;
const GROUPS: readonly (readonly [AgendaGroup, RegExp])[] = [
  ["overdue", /\b(?:overdue|past due|late on|behind on|po terminu|zpozden\w+|uberfallig\w*)\b/],
  ["waiting", /\b(?:waiting|blocked|cekam|warte)\b/],
  ["stuck", /\b(?:stuck|stalled|zasekl\w+|zaseknut\w+|stock(?:t|en))\b/],
  ["review", /\b(?:needs?(?: my)? (?:review|attention)|to review|ke kontrole)\b/],
  ["next", /\b(?:next(?! (?:week|month|\w+day))|na rade|dalsi|dal|nachste[sr]?(?! woche))\b/],
];
const WEEKDAYS = [
  /\b(?:sunday|nedel[ei]|sonntag)\b/,
  /\b(?:monday|pondeli|montag)\b/,
  /\b(?:tuesday|utery|dienstag)\b/,
  /\b(?:wednesday|stred[auy]|mittwoch)\b/,
  /\b(?:thursday|ctvrt(?:ek|ka)|donnerstag)\b/,
  /\b(?:friday|pat(?:ek|ku)|freitag)\b/,
  /\b(?:saturday|sobot[auy]|samstag)\b/,
];
const PERIODS: readonly (readonly [RegExp, (now: Date) => [number, number]])[] = [
  [/\b(?:today|tonight|dnes|dneska|dnesek|heute)\b/, () => [0, 0]],
  [/\b(?:tomorrow|zitra|zitrek|morgen)\b/, () => [1, 1]],
  [
    /\b(?:next week|pristi tyden|nachste woche)\b/,
    (now) => [7 - ((now.getDay() + 6) % 7), 13 - ((now.getDay() + 6) % 7)],
  ],
  [/\b(?:week|weekend|tyden|tydnu|vikendu?|woche|wochenende)\b/, (now) => [0, 6 - ((now.getDay() + 6) % 7)]],
  [
    /\b(?:this month|tento mesic|diesen monat)\b/,
    (now) => [0, new Date(now.getFullYear(), now.getMonth() + 1, 0).getDate() - now.getDate()],
  ],
  ...WEEKDAYS.map((pattern, day): [RegExp, (now: Date) => [number, number]] => [
    pattern,
    (now) => [(day - now.getDay() + 7) % 7, (day - now.getDay() + 7) % 7],
  ]),
];
const FILLER = wordSet(`what whats which who when s is are am do does i we my our me have has got the a an any anything
  something there on for in of to at by about with this that it and or should must need needs still now right currently
  left open pending outstanding all list show tell give how many please can could be up project projects task tasks todo
  todos action actions step steps things items next time doing work working tagged
  co jake jaky ktere ktery kolik mam mame mi me moje muj je jsou na v ve k do pro o se si jeste ted musim tento tenhle
  projekt projekty projektu neco krok kroky otevrene koho ukoly ukol
  was welche wie viele habe ich ist sind meine mein fur am an auf im in zu als diese dieser der die das noch muss soll
  worauf projekte offen offene steht`);

/** What a question asks of the agenda, in English, Czech or German; null if it is not about tasks. */
export function readTaskQuestion(question: string, now: Date): TaskQuestion | null {
  const text = tokenize(question).join(" ");
  if (FOR_THE_NOTES.test(text)) return null;
  const groups = GROUPS.filter(([, pattern]) => pattern.test(text)).map(([group]) => group);
  const period = PERIODS.find(([pattern]) => pattern.test(text));
  const dated = ABOUT_DATES.test(text) && groups.length === 0;
  if (!ABOUT_TASKS.test(text) && !dated && groups.length === 0 && !period) return null;

  const patterns = [
    ...GROUPS.map(([, pattern]) => pattern),
    ...PERIODS.map(([pattern]) => pattern),
    ABOUT_DATES,
    ABOUT_TASKS,
  ];
  const rest = patterns.reduce((left, pattern) => left.replaceAll(new RegExp(pattern, "g"), " "), text);
  const day = (offset: number): string => isoDay(new Date(now.getFullYear(), now.getMonth(), now.getDate() + offset));
  const [first, last] = period?.[1](now) ?? [];
  return {
    groups,
    days:
      first === undefined || last === undefined
        ? null
        : [day(/\b(?:by|until|bis)\b/.test(text) ? 0 : first), day(last)],
    dated,
    topic: rest.split(" ").filter((word) => word !== "" && !FILLER.has(word)),
  };
}
