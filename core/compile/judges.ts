// Two judgements that small chat models get wrong when asked: whether a note is a to-do, and which clauses are asides.
import { fold } from "../language/words.ts";
import type { Memex } from "../memex.ts";
import { createScorer, type Question, type Scorer } from "../judge/classifier.ts";
import { type Clause, clauseText } from "../language/clauses.ts";
import type { Embed } from "../judge/terms.ts";
import type { Judged } from "./trim.ts";

const ERRAND =
  "buy|call|ring|phone|e-?mail|text|message|book|pay|order|reorder|renew|cancel|return|send|ask|tell|reply|pick up|drop off|collect|schedule|reschedule|submit|sign|chase|contact|confirm|register|apply|fix|finish|sort out|find|get|grab|bring|take|give|print|post|transfer|write|look into|follow up|replace|check|sell";
const HABIT =
  /\b(?:always|never|every|each|usually|whenever|when|if|per|once a|twice a|or (?:it|they|the)|otherwise|next time|vzdy\w*|kazd\w+|kdyz|immer|jede\w*)\b/;

/** A clause that opens like this goes on with the one before. */
const LINKED =
  /^(?:or|then|because|since|but|not|no|never|don't|which|in|on|at|by|under|behind|with|without|for|to|when|ale|pak|protoze)\b/;

const PAST = /\b(?:\w{2,}[^e]ed|was|were|had|found|got|took|saw|thought|spent|did|made|came|went|bought|been)\b/;

/** How it went for the writer, or how theirs compares. Beside a standing fact, that is the story of learning it. */
const EPISODE = new RegExp(
  `${PAST.source}|\\b(?:lost|felt|ran|broke|fell|gave|kept|wore|paid|ate|didn'?t|mine|ours|no wonder|so much for|jsem|jsme|byl[aoy]?|mela?|hab|hatte|war)\\b`,
);
const STANDING =
  /\b(?:is|are|has|have|needs?|takes?|wants?|go(?:es)?|gets?|lasts?|holds?|costs?|runs?|should|must|can|je|jsou|ma|se|patri|ist|sind|braucht?(?:en)?)\b/;
/** As in "it is closed" and "keep it covered", which only look past. */
const STATES = /^(?!mine|ours).*\b(?:is|are|it'?s|be|gets?|keep|stays?|needs?|must|should|use|serve)\b/;
/** Where it was looked up. The thing itself is named by what follows. */
const LOOKED_UP =
  /^(?:\S+ )?(?:dug out|went through|found|checked|read|(?:had a )?look(?:ed)? (?:at|in|through)) (?:the|my|our) (?:manual|receipt|label|contract|paperwork|small print|instructions|booklet|leaflet|box|packet|docs|website|email)(?: again| at last)?$/;

/** Who said so, where nobody is named. */
const HEARSAY =
  /^(?:(?:says|said|according to) (?:the|my|a|some)|(?:rikal|tvrdil|psal|poradil)[ai]? (?:mi |nam )?(?:to|v|na)|(?:sagt|meint) (?:der|die|meine?))(?: \S+){1,4}$/;

export const TO_DO: Question = {
  examples: "todos",
  cues: [
    new RegExp(`(?:^|, )(?:${ERRAND})\\b(?! (?:is|are|of|from)\\b)`),
    /^(?:\S+ ){0,2}(?<!you |they |it )(?:need to|have to|got to|gotta|must|should|forget to|remember to|musim|nezapomen\w*|potrebuju|ich muss|tengo que)\b/,
    /\b(?:today|tonight|tomorrow|asap|this (?:week|weekend|month|evening)|next (?:week|month|weekend)|(?:by|before|on) (?:the \d+\w*(?=$|[,.]| (?:of|at|for|to|and|or|with|about)\b)|\w+day\b)|zitra|dnes\w*|do patku|morgen|manana|demain)/,
    /^(?!(?:that|it|at|what|but|just|first|best|last|next|most|got|not|get|let|set|put|cut|sit|fit|wait|start|salt|toast|roast|heat|eat|meat|cat|boat|coat|seat)\b)\w+[aeiou]t\b/,
    HABIT,
    /\b(?:is|are|was|were|has|takes|needs|costs|holds|works|means|goes|je|jsou|ma|se|ist|sind|wird)\b/,
    /\d ?(?:°|%|(?:[kmc]?[glm]|min\w*|hours?|sec\w*|degrees|bar)\b)/,
    /^(?:the|my|our|a|an|\S+'s)\b/,
    /[`=]|\s--?[a-z]/,
  ],
};

export const ASIDE: Question = {
  examples: "asides",
  cues: [
    /\b(?:i|me|my|myself|i'd|i've|i'm|jsem|mi|ich|mir)\b/,
    /\b(?:this|that|it|to)$/,
    /\b(?:forg[eo]t\w*|remember\w*|kn[eo]wn?|learn\w*|not(?:e|ing)|writ\w+|look\w* (?:\w+ )?up|googl\w+|check(?:ed)|zapom\w+|pamat\w+)\b/,
    /\b(?:said|says|told|according|mentioned|showed|rikala?|rika|psali|gesagt)\b(?: \S+){0,2}$|^(?:says|according to|rikala?)\b/,
    LINKED,
    /^(?:the|my|our|they|she|he)\b/,
    PAST,
    /^\S+(?: \S+)?$/,
    /^(?:\S+ ){6}/,
  ],
};

// From leave-one-out scores on the examples: `npm run eval -- DIR judges` prints what each gives.
export const TO_DO_FROM = 0.15;
export const ASIDE_FROM = { sure: 0.35, doubtful: 0.1 };
/** What follows the clause with the number or the name, and is not linked to it, is more often an aside. */
const TRAILING = 0.15;
const BACKSTORY = 0.45;
/** How far the chat model's own odds can move a note's score either way. */
const ODDS_WEIGHT = 0.2;

/** The note says that it is a to-do, so no model is needed to tell. */
export function announcesTask(text: string): boolean {
  const folded = fold(text);
  if (/^(?:to-?do\b|remind me to\b|ukol:)/.test(folded)) return true;
  return new RegExp(`^(?:remember|don'?t forget|(?:i )?need) to (?:${ERRAND})\\b`).test(folded) && !HABIT.test(folded);
}

export class Judges {
  private readonly toDo: Scorer;
  private readonly aside: Scorer;

  constructor(memex: Memex, embed: Embed) {
    this.toDo = createScorer(memex, TO_DO, embed);
    this.aside = createScorer(memex, ASIDE, embed);
  }

  /** A note is a to-do only if each of its statements is. `odds` are the chat model's, from 0 to 1. */
  async isTask(statements: readonly string[], odds: number): Promise<boolean> {
    const scores = await this.toDo(statements);
    return scores.length > 0 && scores.every((score) => score + ODDS_WEIGHT * (2 * odds - 1) >= TO_DO_FROM);
  }

  /** At least one clause is always content, and so is one without which the rest would not say what it is about. */
  async weighClauses(clauses: readonly Clause[]): Promise<Judged[]> {
    const introduces = (clause: Clause, at: number): boolean =>
      (clauses[at + 1]?.joint === ": " && clause.words.length > 4) ||
      (clauses[at + 1]?.joint === ", " && /^(?:ze|aby|jestli|zda|dass|ob) /.test(clauses[at + 1]?.typed ?? ""));
    const open = clauses.filter((clause, at) => !clause.needed && clause.words.length <= 12 && !introduces(clause, at));
    const scores = clauses.length > 1 ? await this.aside(open.map(clauseText)) : [];
    const core = clauses.findIndex(({ needed }) => needed);
    const stands = STANDING.test(clauses[core]?.typed ?? "");
    const scored = clauses.map((clause, at) => {
      const score = scores[open.indexOf(clause)] ?? -Infinity;
      const trails = core >= 0 && at > core && !LINKED.test(clause.typed);
      const story = trails && stands && EPISODE.test(clause.typed) && !STATES.test(clause.typed);
      const source = (at > 0 && HEARSAY.test(clause.typed)) || LOOKED_UP.test(clause.typed);
      return { clause, score: score + (trails ? TRAILING : 0) + (story ? BACKSTORY : 0) + (source ? 1 : 0) };
    });
    const stays = new Set(scored.filter(({ score }) => score < ASIDE_FROM.doubtful));
    const said = (): number =>
      [...stays].flatMap(({ clause }) => clause.words).filter((word) => /^\p{L}{3,}$/u.test(word)).length;
    for (const part of scored.toSorted((a, b) => a.score - b.score)) {
      if (stays.size === 0 || (said() < 2 && /^[\p{sc=Latin}\d`]/u.test(part.clause.typed))) stays.add(part);
    }
    return scored.map((part) => ({
      ...part.clause,
      worth: stays.has(part) ? "content" : part.score < ASIDE_FROM.sure ? "doubtful" : "aside",
    }));
  }
}
