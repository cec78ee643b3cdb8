// Scores the word list's restoring of Czech diacritics, which every tier with a model ends on.
import { join } from "node:path";
import { languageOf, restoreAccents } from "../../core/formats/text/accents.ts";
import { withoutAccents } from "../../core/formats/text/words.ts";
import { readRows } from "../support/judged-notes.ts";
import { share } from "./share.ts";

interface Row {
  input: string;
  gold: string;
  english: string;
}

const words = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];

function compare(output: string, { gold }: Row): boolean[] {
  const written = words(output);
  return words(gold).map((word, at) => written[at] === word);
}

export async function evaluate(dir: string): Promise<void> {
  const rows = readRows<Row>(join(dir, "diacritics-cs/sentences.jsonl"));
  const spell = async (text: string) => restoreAccents(text, await languageOf(text));
  const languages = await Promise.all(rows.map(({ input }) => languageOf(input)));
  const outputs = await Promise.all(rows.map(({ input }) => spell(input)));
  const english = await Promise.all(rows.map(async (row) => (await spell(row.english)) !== row.english));
  const changed = (output: string, { input }: Row) => withoutAccents(output) !== withoutAccents(input);
  console.log(`Known to be Czech            ${share(languages.map((language) => language === "cs"))}`);
  console.log(`Words right                  ${share(rows.flatMap((row, at) => compare(outputs[at] ?? "", row)))}`);
  console.log(`Sentences with a new letter  ${share(rows.map((row, at) => changed(outputs[at] ?? "", row)))}`);
  console.log(`English that gained a mark   ${share(english)}`);
  console.log(`Doing nothing: words right   ${share(rows.flatMap((row) => compare(row.input, row)))}`);
}
