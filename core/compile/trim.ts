// The small tier's rewrite. A grammar built from the note lets the model leave out doubtful words, and nothing else.
import { trimTurns } from "../../models/prompts/compile.ts";
import { isFunctionWord } from "../language/detect.ts";
import { hasDetails } from "../language/faithful.ts";
import { splitSentences } from "../language/sentences.ts";
import { fold, wordSet } from "../language/words.ts";
import type { Reply, Turn } from "../llm/types.ts";
import { NEGATION } from "../language/chatter.ts";
import { type Clause, clauseText } from "../language/clauses.ts";

export interface Judged extends Clause {
  /** `aside` goes, `content` stays, and of `doubtful` the model decides. */
  readonly worth: "aside" | "doubtful" | "content";
}

interface Unit {
  readonly text: string;
  readonly optional: boolean;
}

export type Generate = (turns: Turn[], grammar: string, maxTokens: number) => Promise<Reply | null>;

/** Longer statements are filed as they are: they are seldom chatty, and would take long to copy. */
const LONGEST = 320;
const COMMANDS = wordSet(`git npm npx ssh sudo docker kubectl curl wget grep rg sed awk tar ls cd rm cp mv du df ps pip
  apt brew vim tmux rsync ffmpeg systemctl journalctl chmod chown psql jq cargo yarn pnpm xargs dig ping ctrl cmd alt`);

function isIdle(words: readonly string[], at: number, opens: boolean): boolean {
  const [before = "", word = "", next = ""] = [words[at - 1], words[at], words[at + 1]];
  if (!/^\p{Ll}/u.test(next) || fold(before).search(NEGATION) >= 0) return false;
  // "The same" and "a few" mean something else alone.
  if (/^(?:same|other|most|least|more|less|few|little|bit|lot|couple|ones?|way|rest|latter|former)$/.test(next)) {
    return word === "way" && /^(?:more|less)$/.test(next) && !/^(?:the|a|one|this|that)$/.test(before);
  }
  if (word === "the" || (opens && /^(?:The|an?)$/.test(word))) return !/^(?:all|half|twice|double|times)$/.test(before);
  if (word === "way") return /^(?:too|\w+er)$/.test(next) && !/^(?:the|a|one|this|that|my|which)$/.test(before);
  return /^(?:really|totally|definitely|absolutely|finally)$/.test(word);
}

function unitsOf(clauses: readonly Judged[], english: boolean): Unit[] {
  const first = clauses.findIndex(({ worth }) => worth === "content");
  return clauses.flatMap((clause, index): Unit[] => {
    if (index < first) return [{ text: clauseText(clause) + (clauses[index + 1]?.joint ?? ""), optional: true }];
    const joint = index === first ? "" : clause.joint;
    if (clause.worth !== "content") return [{ text: joint + clauseText(clause), optional: true }];
    const { words } = clause;
    const each = words.map((word, at) => ({
      text: at < words.length - 1 ? `${word} ` : word,
      optional: english && isIdle(words, at, at === 0 && index === first),
    }));
    return [{ text: joint, optional: false }, ...each].filter(({ text }) => text !== "");
  });
}

function grammarOf(units: readonly Unit[]): string {
  const literal = (text: string): string => `"${text.replaceAll(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  return `root ::= ${units.map(({ text, optional }) => literal(text) + (optional ? "?" : "")).join(" ")}`;
}

/** A remote model ignores the grammar, so the reply is held against the units either way. */
function obeys(reply: string, units: readonly Unit[]): boolean {
  let reached = new Set([0]);
  for (const { text, optional } of units) {
    const further = [...reached].filter((at) => reply.startsWith(text, at)).map((at) => at + text.length);
    reached = new Set([...further, ...(optional ? reached : [])]);
  }
  return reached.has(reply.length);
}

/** Gives a statement its capital and full stop, where neither could be taken for part of a command or a name. */
export function asSentence(text: string, language: string | null): string {
  const words = text.replaceAll(/([?!。？！.])\. /g, "$1 ").split(" ");
  const starts = new Set(splitSentences(words.join(" ")).map(({ start }) => start));
  const cased = words.map((word, at) => {
    const next = words[at + 1] ?? "";
    const technical = /^[-./~]/.test(next) || text.includes("`") || text.includes('"');
    if (language === "en" && /^i(?:['’](?:m|ve|d|ll))?$/.test(word) && !technical && !/^(?:in|[=<>])$/.test(next)) {
      return `I${word.slice(1)}`;
    }
    const opens = at === 0 || (words[at - 1] !== "." && starts.has(words.slice(0, at).join(" ").length + 1));
    const plain = /^\p{Ll}+(?:['’-]\p{Ll}+)?[,:]?$/u.test(word) && !COMMANDS.has(word) && !/^[-./~|]/.test(next);
    const known = word.length > 2 || isFunctionWord(fold(word), language);
    return opens && plain && known ? word.charAt(0).toUpperCase() + word.slice(1) : word;
  });
  const last = words.at(-1) ?? "";
  const open = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d%)`]$/u.test(last);
  const code = /(?:^| )--?[a-z]/i.test(text) || (/[\\/_@=]|\.\p{L}/u.test(last) && hasDetails(last));
  return cased.join(" ") + (open && (!code || last.endsWith("`")) ? "." : "");
}

/** One statement, less its asides and the words that the model finds needless. */
export async function trimStatement(
  statement: readonly Judged[],
  english: boolean,
  generate: Generate,
): Promise<string> {
  const left: Judged[] = [];
  let breaks = false;
  for (const clause of statement) {
    // The sentence still ends there, even if the next one has lost its opening.
    breaks ||= clause.opensSentence;
    if (clause.worth === "aside") continue;
    left.push(breaks ? { ...clause, joint: ". " } : clause);
    breaks = false;
  }
  const units = unitsOf(left, english);
  const whole = units.map(({ text }) => text).join("");
  if (!english || whole.length > LONGEST || !units.some(({ optional }) => optional)) return whole;
  const reply = (await generate(trimTurns(whole), grammarOf(units), whole.length + 8))?.text.trim() ?? "";
  return obeys(reply, units) ? reply : whole;
}
