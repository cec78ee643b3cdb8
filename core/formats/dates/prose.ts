// Finds the phrases in a task's title that say when to do it, as against those that only mention a date.
import type { Span } from "../org/document.ts";
import { plainForm, readPhrase } from "./phrase.ts";
import { CLAUSE_END, type DateParts, todayOf } from "./date-parts.ts";

export interface FoundPhrase extends Span {
  readonly role: "scheduled" | "deadline";
  readonly said: DateParts;
  /** It may as well be what the task is about, so any other date outranks it. */
  readonly doubtful?: boolean;
}

const DEADLINE_LEAD = "(?:is )?due(?: on| by)?|deadline(?::| is)?|by|before|no later than";
const LEAD = new RegExp(`(?:(${DEADLINE_LEAD})|on|starting(?: on| from)?) `, "y");
const ENDS_LOOSELY = new RegExp(CLAUSE_END, "uy");
/** Quotes, code, links, addresses and Org's timestamps are never read. */
const VERBATIM =
  /"[^"]*"|“[^”]*”|„[^“]*“|(?<!\w)['‘]\w[^'’]*['’](?!\w)|`[^`]*`|\[\[.*?\]\]|[<[]\d{4}-[^\]>]*[\]>]|\S+:\/\/\S+/g;

/** After one of these, a date describes something: "the Friday train", "notes from Monday", "tickets for 3 May". */
const DESCRIBING =
  /^(?:the|a|an|my|our|your|his|her|their|that|last|past|previous|of|for|from|since|about|re|regarding|to|until|till|after|than|between|per|dated|called|named|titled|not|except|every|each|any|some|vs)$/;
/** "Tell her that the party is on Saturday" says when the party is. */
const STATING = /^(?:is|are|was|were|be|it's|expires?|starts|begins|ends|opens|closes|arrives|leaves|happened|born)$/;
const NAMED_DAY =
  /\b(?:black|good|cyber|easter|palm|ash|maundy|shrove|holy|whit|super|fat|giving|mothering|pancake|casual|taco) $/;
/** With no time after them, these are as often other things. */
const OTHER_WORD = /^(?:[Ss]un|SAT|SUN|WED|MON|cob|noon|midday|midnight|\d\d?\.\d\d?\.(?:\d\d)?)$/;
/** A task that opens with its day goes on with what to do. */
const VERB =
  /^ (?:ask|book|bring|buy|call|cancel|check|clean|collect|do|drop|e-?mail|feed|file|finish|fix|get|give|go|make|meet|order|pack|pay|phone|pick|post|prepare|print|put|read|renew|reply|return|ring|see|send|start|submit|take|tell|text|visit|wash|water|write) /;
/** What is read or watched has a title, and whoever is called or met has a name. */
const TAKES_TITLE = /^(?:read|re-?read|watch|re-?watch|listen to|play|stream) /;
const TAKES_NAME = /^(?:ask|call|e-?mail|meet|message|pay|phone|ring|tell|text|visit) /;
const DOUBTFUL = /(?<= )(?:for|after|until|till) $/;
/** These can describe no noun, so any word may follow them. */
const ADVERBIAL = /(?:today|tomm?orr?ow|tmrw?|tonight|from now|\b(?:in|within|every|each|next|this) .*|\+\d+[hdwmy])$/;

function isCapitalised(word: string): boolean {
  return /^\p{Lu}/u.test(word) && !/^I(?:$|['’])/.test(word);
}

interface DateCandidate {
  readonly line: string;
  readonly plain: string;
  /** Where its lead starts, where the phrase itself does, and where that ends. */
  readonly start: number;
  readonly from: number;
  readonly end: number;
  readonly said: DateParts;
}

/** "The Sunday Times", "Friday Night Lights", "Around the World in 80 Days". */
function isName({ line, plain, start, from, end, said }: DateCandidate): boolean {
  const words = line.slice(from, end);
  if (said.weekday !== undefined && !said.repeater && NAMED_DAY.test(plain.slice(0, from))) return true;
  if (line === line.toUpperCase() || (said.clock?.half && /\d/.test(words)) || start === 0) return false;
  const next = /^ (\S+)/.exec(line.slice(end))?.[1] ?? "";
  if (isCapitalised(words.split(" ").at(-1) ?? "") && isCapitalised(next) && !/^EO|^COB/.test(words)) return true;
  const hasCapital = /\b(?:Today|Tomorrow|Tonight|Daily|Weekly|Monthly|Quarterly|Days?|Weeks?|Years?|Hours?|Night)\b/;
  const before = line.slice(0, start).trimEnd().split(" ");
  const followsName = before.length > 1 && isCapitalised(before.at(-1) ?? "");
  if (followsName && from === start && isCapitalised(words) && TAKES_TITLE.test(plain)) return true;
  if (TAKES_NAME.test(plain)) return false;
  return hasCapital.test(words) && (/ \p{Lu}/u.test(words) || followsName);
}

/** Digits with no word to say that they are a date: a verse, a score, a size. */
function isMereNumber({ line, start, from, end, said }: DateCandidate): boolean {
  const words = line.slice(from, end);
  if (from > start) return false;
  if (/^\d\d?\/\d\d?$/.test(words)) return said.unclear !== undefined || words === "24/7";
  if (/^the \d+\w\w$/i.test(words)) return true;
  const { clock } = said;
  if (!clock || !/^\d\d?:\d\d$/.test(words)) return OTHER_WORD.test(words);
  const step = / \p{Lu}\S* $/u.test(line.slice(0, start)) ? 15 : 5;
  return clock.minute % step !== 0 || (clock.half === null && clock.hour < 7);
}

function isMention(candidate: DateCandidate, isDeadline: boolean, now: Date): boolean {
  const { plain, start, from, end, said } = candidate;
  const [words, rest] = [plain.slice(from, end), plain.slice(end)];
  const previous = /([\p{L}'’]+):? $/u.exec(plain.slice(0, start))?.[1]?.replace("’", "'") ?? "";
  if (/^(?:['’]s| of |[-_/@.]?[\p{L}\p{N}])/u.test(rest) || (said.day ?? Infinity) < todayOf(now)) return true;
  // "Go to", "look for" and "log in" end on such a word, so a date with a lead of its own stands after them.
  const hasLead = from > start || /^(?:at|in|on|every|each|from|between|within) |^@/.test(words);
  if (hasLead ? /^(?:the|a|an|not)$/.test(previous) : DESCRIBING.test(previous)) return true;
  if (!hasLead && /^(?:plan|review) $/.test(plain.slice(0, start))) return true;
  if (!isDeadline && STATING.test(previous)) return true;
  // "The parcel delivered on Monday", but not "get the car serviced on Monday".
  const isReport = /^(?:\w{2,}[^e]ed|sent|bought|made|taken|written)$/.test(previous);
  if (isReport && !isDeadline && !ADVERBIAL.test(words) && !/\b(?:get|have)\b/.test(plain)) return true;
  if (isName(candidate) || isMereNumber(candidate)) return true;
  ENDS_LOOSELY.lastIndex = end;
  if (ENDS_LOOSELY.test(plain) || ADVERBIAL.test(words)) return false;
  const isTimed = said.clock !== undefined && (hasLead || Object.keys(said).length > 1);
  return !isTimed && !(start === 0 && (hasLead || said.clock || VERB.test(rest)));
}

/** In order. `line` has single spaces between the words of a phrase. */
export function findPhrases(line: string, now: Date): FoundPhrase[] {
  const plain = plainForm(line).replaceAll(VERBATIM, (quoted) => "_".repeat(quoted.length));
  const found: FoundPhrase[] = [];
  let reached = 0;
  for (const { index: start } of plain.matchAll(/(?<![^ (])[a-z\d@+.]/g)) {
    if (start < reached) continue;
    LEAD.lastIndex = start;
    const lead = LEAD.exec(plain);
    const led = lead && readPhrase(plain, start + lead[0].length, now, false);
    const bare = readPhrase(plain, start, now, false);
    const phrase = led && led.end > (bare?.end ?? 0) ? led : bare;
    if (!phrase) continue;
    const from = phrase === led ? start + (lead?.[0].length ?? 0) : start;
    const isDeadline = (phrase === led && lead?.[1] !== undefined) || plain.startsWith("within ", start);
    reached = phrase.end;
    if (!isMention({ line, plain, start, from, ...phrase }, isDeadline, now)) {
      found.push({ start, ...phrase, role: isDeadline ? "deadline" : "scheduled" });
      continue;
    }
    const joining = DOUBTFUL.exec(plain.slice(0, start))?.[0].length;
    if (joining && !isMention({ line, plain, start: start - joining, from, ...phrase }, false, now)) {
      const said = { unclear: "may be what the task is about. Put on: or due: before it to make it the date" };
      found.push({ start, end: phrase.end, said, role: "scheduled", doubtful: true });
    }
  }
  return found.some(({ doubtful }) => !doubtful) ? found.filter(({ doubtful }) => !doubtful) : found;
}
