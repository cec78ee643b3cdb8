// Files a set of captures in turn, as `memex note` does, and scores what was written.
import { findById } from "../../core/formats/org/document.ts";
import { wordsOf } from "../../core/formats/text/tokenize.ts";
import { fold } from "../../core/formats/text/words.ts";
import { readFacts } from "../../core/notes/facts.ts";
import type { Sandbox } from "../support/sandbox.ts";
import type { Capture, CaptureSet } from "./capture-sets.ts";
import { inventions } from "./invention.ts";
import type { PlainFiling } from "./plain.ts";
import { share } from "./share.ts";

export interface Outcome {
  row: Capture;
  kind: string;
  facts: string[];
  /** Of the first fact; null for one that was not there at the start. */
  section: string | null;
  /** The capture is in one file, and the receipt quotes the facts exactly. */
  sound?: boolean;
}

export async function fileCapture(sandbox: Sandbox, { sections }: CaptureSet, row: Capture): Promise<Outcome> {
  const { vault } = sandbox.memex;
  const { filed, held, waiting, remarks } = await sandbox.run("note", { text: row.text });
  const [first] = filed;
  const kind = held.length > 0 ? "unusable" : !first ? "waiting" : first.file === "gtd.org" ? "task" : "fact";
  const facts = filed.map(({ text }) => text);
  const onFile = readFacts(vault.org("notes/notes.org").doc).map(({ text }) => text);
  const id = (first ?? held[0] ?? waiting[0])?.id ?? "";
  const homes = (await vault.list()).files.filter(({ file }) => findById(vault.org(file).doc, id));
  if (process.env.EVAL_SHOW) {
    const lines = filed.map(({ section, text }) => `\n   [${section}] ${text}`).join("");
    console.log(`${row.text} {${row.section ?? row.kind}}${remarks.length > 0 ? " (own words)" : ""}${lines}`);
  }
  const sound = homes.length === 1 && (kind !== "fact" || facts.every((fact) => onFile.includes(fact)));
  return { row, kind, facts, section: sections.find(({ name }) => name === first?.section)?.name ?? null, sound };
}

export function plainOutcome({ sections }: CaptureSet, row: Capture, answer: PlainFiling | null): Outcome {
  const section = sections.find(({ name }) => name === answer?.section)?.name ?? null;
  return { row, kind: answer?.kind ?? "waiting", facts: answer?.facts ?? [], section };
}

/** It opens and closes as a sentence does, code aside, and no word has lost the article that it had. */
function isWhole({ row, facts }: Outcome): boolean {
  const isCode = (word = "") => /[-`/._=:@]\w|`/.test(word);
  const pairs = (text: string) => wordsOf(fold(text)).map((word, at, all) => [all[at - 1] ?? "", word] as const);
  const isArticle = (word: string) => /^(?:the|an?)$/.test(word);
  const had = (word: string) => pairs(row.text).filter(([, other]) => other === word);
  return facts.every((fact) => {
    const words = fact.split(" ");
    const bare = pairs(fact).some(
      ([before, word]) =>
        !/^(?:the|an?|my|our)$/.test(before) && had(word).length > 0 && had(word).every(([other]) => isArticle(other)),
    );
    const opens = !/^\p{Ll}/u.test(fact) || words.some(isCode);
    return opens && (/[.!?]["”)]?$/.test(fact) || words.slice(-2).some(isCode)) && (!!row.accented || !bare);
  });
}

export function filingFigures(outcomes: readonly Outcome[]): Record<string, string> {
  const of = (kind: string) => outcomes.filter(({ row }) => row.kind === kind);
  const facts = of("fact");
  const filed = facts.filter(({ kind }) => kind === "fact");
  const has = (outcome: Outcome, words: string) => fold(outcome.facts.join(" ")).includes(fold(words));
  const czech = facts.flatMap((outcome) => {
    const gold = wordsOf(outcome.row.accented?.toLowerCase() ?? "");
    const written = wordsOf(outcome.facts.join(" ").toLowerCase());
    return written.filter((word) => gold.map(fold).includes(fold(word))).map((word) => gold.includes(word));
  });
  const figures = {
    "Right existing section": facts.filter(({ row }) => row.section).map(({ row, section }) => section === row.section),
    "New section when none fits": facts
      .filter(({ row }) => !row.section)
      .map(({ kind, section }) => kind === "fact" && !section),
    "Whole sentences, articles kept": filed.map(isWhole),
    "Chatter gone": filed
      .filter(({ row }) => row.chatter?.length)
      .map((outcome) => !outcome.row.chatter?.some((words) => has(outcome, words))),
    "Every key word kept": filed.map((outcome) => outcome.row.keep.every((words) => has(outcome, words))),
    "Facts not taken for to-dos": facts.map(({ kind }) => kind !== "task"),
    "To-dos recognised": of("task").map(({ kind }) => kind === "task"),
    "Unusable held": of("unusable").map(({ kind }) => kind === "unusable"),
    "Czech words right": czech,
    "Invent a figure, name or denial": filed.map(({ row, facts: texts }) =>
      texts.some((text) => inventions(row.text, text).length > 0),
    ),
    "Kept once, and quoted exactly": outcomes.flatMap(({ sound }) => sound ?? []),
  };
  const measured = Object.entries(figures).filter(([, verdicts]) => verdicts.length > 0);
  return Object.fromEntries(measured.map(([name, verdicts]) => [name, share(verdicts)]));
}
