// The languages that the user is likely to speak: those of their latest notes, and the system's.
import { hasPassed } from "../base/clock.ts";
import { isProblem } from "../base/problem.ts";
import { languageByStopWords, rowAt, stopWordMask, UNKNOWN } from "../formats/text/language.ts";
import { tokenize } from "../formats/text/tokenize.ts";
import { readBytes } from "../vault/read-bytes.ts";
import type { Vault } from "../vault/vault.ts";
import type { Memex } from "./memex.ts";

/** The sample: the end of each of the files that were changed last. */
const SAMPLE = { files: 20, bytes: 8000, maxFileBytes: 5e6 };
/** Of the lines whose language can be told. */
const MIN_SHARE = 0.1;
/** A shorter line is a title or a task, in which a name or a weekday passes for another language's small word. */
const MIN_WORDS = 6;
/** Listing a large folder takes a noticeable part of the time that a short recording does. */
const KEEP_MS = 10 * 60_000;

/** Keywords, addresses and single letters are no language, although "TODO", "de" and "y" are common words of Spanish. */
function languageOfProse(line: string): string | undefined {
  const words = tokenize(line.replaceAll(/\b[A-Z_]{2,}\b|\bhttps?:\S+/g, "")).filter((word) => /^\p{L}{2}/u.test(word));
  const bit = words.length < MIN_WORDS ? UNKNOWN : languageByStopWords(words.map(stopWordMask));
  return bit === UNKNOWN ? undefined : rowAt(bit)?.code;
}

/** The commonest first. */
async function noteLanguages(vault: Vault): Promise<string[]> {
  const { files } = vault.exists() ? await vault.list() : { files: [] };
  const latest = files.filter(({ size }) => size <= SAMPLE.maxFileBytes).sort((a, b) => b.modified - a.modified);
  const counts = new Map<string, number>();
  let total = 0;
  for (const { file } of latest.slice(0, SAMPLE.files)) {
    for (const line of endOf(vault, file).split("\n")) {
      const code = languageOfProse(line);
      if (!code) continue;
      counts.set(code, (counts.get(code) ?? 0) + 1);
      total++;
    }
  }
  return [...counts].sort((a, b) => b[1] - a[1]).flatMap(([code, count]) => (count >= MIN_SHARE * total ? code : []));
}

function endOf(vault: Vault, file: string): string {
  try {
    return readBytes(vault.path(file), file)?.subarray(-SAMPLE.bytes).toString() ?? "";
  } catch (error) {
    // The scan reports a file that cannot be read.
    if (isProblem(error)) return "";
    throw error;
  }
}

function lastSample(): { at: number; languages?: Promise<string[]> } {
  return { at: 0 };
}

/** As ISO 639-1 codes, the likeliest first. */
export async function userLanguages(memex: Memex): Promise<string[]> {
  const last = memex.shared(lastSample);
  if (!last.languages || hasPassed(KEEP_MS, last.at))
    [last.at, last.languages] = [Date.now(), noteLanguages(memex.vault)];
  const system = new Intl.Locale(new Intl.DateTimeFormat().resolvedOptions().locale).language;
  return [...new Set([...(await last.languages), system])];
}
