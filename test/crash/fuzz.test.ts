import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCaptureText } from "../../core/notes/captures/syntax.ts";
import { mergeFile } from "../../core/formats/merge/file.ts";
import { headlineAt, lineAt } from "../../core/formats/org/document.ts";
import { DEFAULT_KEYWORDS as keywords } from "../../core/formats/org/keywords.ts";
import { scanOrg } from "../../core/formats/org/scan.ts";
import { parseTimestamp } from "../../core/formats/org/timestamp.ts";
import { Privacy } from "../../core/formats/org/privacy.ts";
import { parseQuery } from "../../core/services/search/query.ts";
import { hardMerges } from "../support/hard-merges.ts";
import { hardTexts } from "../support/hard-texts.ts";
import { awkwardText } from "../support/org-arbitraries.ts";

// FUZZ_RUNS=100000 makes this the long form.
const options = { seed: 9, numRuns: Number(process.env.FUZZ_RUNS ?? 500) };
const context = { keywords, privacy: new Privacy([]), now: new Date(2026, 3, 13, 18, 40) };

function soup(...pieces: string[]) {
  const part = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 6 },
    fc.string({ unit: "binary", maxLength: 3 }),
    fc.nat().map(String),
  );
  return fc.array(part, { maxLength: 30, size: "max" }).map((parts) => parts.join(""));
}

test("any text is scanned into entries that tile it", () => {
  const tiles = fc.property(awkwardText, (text) => {
    const doc = scanOrg(text);
    const parts = doc.headlines.map((headline) => text.slice(headline.start, headline.end));
    expect(text.slice(0, doc.preambleEnd) + parts.join("")).toBe(text);
    for (const headline of doc.headlines) {
      expect(headline.metaEnd).toBeLessThanOrEqual(headline.end);
      expect(text.slice(headline.titleStart).startsWith(headline.title)).toBe(true);
      expect(headlineAt(doc, headline.end - 1)).toBe(headline);
      expect(lineAt(doc, headline.start)).toBe(text.slice(0, headline.start).split("\n").length);
    }
  });
  fc.assert(tiles, { ...options, numRuns: 4 * options.numRuns });
}, 3_600_000);

test("any task's dates are real ones, and it keeps a title", async () => {
  const pieces = [" due:", " on:", " +", '"', " #", "TODO ", "fri", "in ", " weeks", "d", "y", "-", "+", ".", "/", ":"];
  const property = fc.asyncProperty(soup(...pieces, " ", "\n", "may ", "pm", " years", " ago"), async (text) => {
    const { title, deadline, scheduled } = await parseCaptureText(`x ${text}`, "task", context);
    expect(title).toMatch(/^x/);
    for (const stamp of [deadline, scheduled]) if (stamp) expect(parseTimestamp(stamp), stamp).not.toBeNull();
  });
  await fc.assert(property, options);
}, 3_600_000);

test("any query gives a bounded number of words, none of them empty", () => {
  const property = fc.property(soup('"', "„", " ", "tag:", "todo:", "in:", ",", "/", "語", "a"), (text) => {
    const { words, phrases, tags, states, places } = parseQuery(text);
    expect(words.length).toBeLessThanOrEqual(64);
    expect([words, phrases, tags, states, places].flat(2)).not.toContain("");
  });
  fc.assert(property, options);
}, 3_600_000);

test("any three scraps of Org merge, alike on both devices, and keep what each side added", () => {
  const lines = ["* ", "** ", "* TODO ", ":PROPERTIES:", ":ID: ", ":END:", ":LOGBOOK:", "SCHEDULED: <", "#+TODO: ", ""];
  const org = soup(...lines.map((line) => `\n${line}`), "\r\n", " :a:", "2026-04-13>", "a");
  const property = fc.property(org, org, org, org, (start, end, mine, yours) => {
    const [base, ours, theirs] = ["", `${mine}\nOURS\n`, `${yours}\nTHEIRS\n`].map((added) => start + added + end);
    const merged = mergeFile("a.org", base ?? "", ours ?? "", theirs ?? "", keywords) ?? "";
    expect(merged).toContain("OURS");
    expect(merged).toContain("THEIRS");
    expect(mergeFile("a.org", base ?? "", theirs ?? "", ours ?? "", keywords)).toBe(merged);
  });
  fc.assert(property, options);
}, 3_600_000);

test("long lines and deep nesting are scanned, captured, searched for and merged", async () => {
  for (const [name, text] of hardTexts(20_000)) {
    expect(scanOrg(text).text, name).toBe(text);
    expect((await parseCaptureText(text, "task", context)).title, name).not.toBe("");
    expect(parseQuery(text).text.length, name).toBeLessThanOrEqual(2000);
    const merged = mergeFile("a.org", text, `${text}\nOURS`, `${text}\nTHEIRS`, keywords);
    expect(merged?.match(/OURS|THEIRS/g)?.sort(), name).toEqual(["OURS", "THEIRS"]);
  }
});

test.each([...hardMerges(300)])("%s: the merge is alike on both devices and keeps every new word", (_, versions) => {
  const [base, ours, theirs] = versions;
  const words = (text: string | null) => new Set(text?.match(/@?\w+/g));
  const merged = mergeFile("a.org", base, ours, theirs, keywords);
  const [old, kept] = [words(base), words(merged)];
  expect([...words(`${ours} ${theirs}`)].filter((word) => !old.has(word) && !kept.has(word))).toEqual([]);
  expect(mergeFile("a.org", base, theirs, ours, keywords)).toBe(merged);
});
