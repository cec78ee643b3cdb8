import { searchForm } from "../../formats/text/words.ts";
import type { Evidence } from "../../services/search/evidence.ts";
import { type Answer, cite } from "./answer.ts";
import { cue } from "./languages.ts";
import type { Wording } from "./wording.ts";

const MAX_ROWS = 12;
/** An entry is on a topic if it has most of its words, or is this close to it in meaning. */
const ON_TOPIC = { coverage: 0.6, closeness: 0.5 };

/** The X of "What do I have on X?"; null for any other question. */
export function topicOf(question: string): string | null {
  const opening = new RegExp(`^${cue("overview").source}(?= )`).exec(searchForm(question))?.[0];
  if (!opening) return null;
  const topic = question.split(" ").slice(opening.split(" ").length).join(" ");
  return topic.replace(new RegExp(`(?: ${cue("afterTopic").source})?[?.! ]{0,5}$`, "i"), "") || null;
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
  const rows = [...groups.values()].slice(0, MAX_ROWS).flatMap((group) => {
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
  const lines = [wording.onTopic, ...rows.map(({ text }) => text), ...(groups.size > MAX_ROWS ? [wording.more] : [])];
  return {
    covered: true,
    answer: lines.join("\n"),
    citations: rows.map(({ citation }) => citation),
    kind: "overview",
    by: null,
  };
}
