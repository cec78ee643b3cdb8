import type { Evidence } from "../../services/search/evidence.ts";
import { searchForm } from "../../formats/text/tokenize.ts";
import { type Answer, cite } from "./answer.ts";
import type { Wording } from "./wording.ts";

const MOST_ROWS = 12;
/** An entry is on a topic if it has most of its words, or is this close to it in meaning. */
const ON_TOPIC = { coverage: 0.6, closeness: 0.5 };

// Matched against the folded question. The topic is whatever follows.
const OPENINGS = [
  /^what(?: else| all| notes?| information)? (?:do|did|have) (?:i|we) (?:have|got|know|write|written|note|noted|save|saved)(?: down| in my notes)? (?:on|about|regarding)/,
  /^what(?:'s|’s| is)(?: there)? in my notes (?:on|about)/,
  /^(?:(?:show|list|give|tell)(?: me)?|summari[sz]e) (?:all )?(?:(?:of )?my notes|everything(?: i have| i know)?|what i (?:have|know)|an overview) (?:on|about|of)/,
  /^(?:(?:do i have|is there) (?:anything|any notes)|(?:my )?notes|everything|overview) (?:on|about|of)/,
  /^co(?: vsechno| vse)? (?:mam|mame|vim|vime|jsem si (?:zapsala?|poznamenala?))(?: v poznamkach| zapsano)? (?:o|k tematu|na tema|ke?|ohledne)/,
  /^(?:ukaz(?: mi)? )?(?:vse|vsechno|(?:moje )?poznamky) (?:o|ke?)/,
  /^was (?:habe|hab|weiss) ich(?: alles)? (?:zum thema|zu[mr]?|uber)/,
  /^(?:zeige? mir )?(?:alles|meine notizen) (?:zu[mr]?|uber)/,
];

/** The X of "What do I have on X?", in English, Czech or German; null for any other question. */
export function topicOf(question: string): string | null {
  const folded = searchForm(question);
  const opening = OPENINGS.map((pattern) => new RegExp(`${pattern.source}(?= )`).exec(folded)?.[0]).find(Boolean);
  if (!opening) return null;
  const topic = question.split(" ").slice(opening.split(" ").length).join(" ");
  return topic.replace(/(?: notiert| aufgeschrieben| in my notes)?[?.! ]{0,5}$/i, "") || null;
}

/** Lists the sections and notes on a topic; null if there are none. */
export function overviewAnswer(found: readonly Evidence[], wording: Wording): Answer | null {
  const groups = new Map<string, Evidence[]>();
  for (const evidence of found) {
    const { hit, coverage, closeness } = evidence;
    if (coverage < ON_TOPIC.coverage && (closeness ?? 0) < ON_TOPIC.closeness) continue;
    const section = hit.kind === "section" ? [...hit.path, hit.title] : hit.path;
    // A note is one row, however many of its headlines match. Tasks and log entries are rows of their own.
    const own = hit.kind === "task" || hit.kind === "journal" || (hit.kind === "entry" && hit.path.length === 0);
    const key = [hit.file, ...(hit.kind === "fact" || hit.kind === "section" ? section : own ? [hit.line] : [])].join(
      "\n",
    );
    groups.set(key, [...(groups.get(key) ?? []), evidence]);
  }
  const rows = [...groups.values()].slice(0, MOST_ROWS).flatMap((group) => {
    const facts = group.filter(({ hit }) => hit.kind === "fact");
    const first = facts[0] ?? group[0]!;
    const { hit, heading, sentences } = first;
    const sentence = sentences.toSorted((a, b) => b.coverage - a.coverage)[0] ?? { quote: heading, line: hit.line };
    const day = hit.kind === "journal" && hit.date !== hit.title ? hit.date : null;
    const name = (hit.kind === "fact" ? hit.path : [day ?? hit.path.at(-1), hit.title]).filter(Boolean).join(" › ");
    const text = `- ${hit.todo ? `${hit.todo} ` : ""}${name || hit.title}${facts.length > 1 ? ` (${wording.facts}: ${facts.length})` : ""}`;
    return sentence.quote ? [{ text, citation: cite(first, sentence) }] : [];
  });
  if (rows.length === 0) return null;
  const lines = [wording.onTopic, ...rows.map(({ text }) => text), ...(groups.size > MOST_ROWS ? [wording.more] : [])];
  return {
    covered: true,
    answer: lines.join("\n"),
    citations: rows.map(({ citation }) => citation),
    kind: "overview",
    by: null,
  };
}
