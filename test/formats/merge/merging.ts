import { expect } from "vitest";
import { mergeFile } from "../../../core/formats/merge/file.ts";
import { mergeOrgFiles } from "../../../core/formats/merge/org.ts";
import { DEFAULT_KEYWORDS as keywords } from "../../../core/formats/org/keywords.ts";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import { Privacy } from "../../../core/formats/org/privacy.ts";
import { layout } from "./entries.ts";

export const REASON = ":CONFLICT: Two devices changed this. The other version is above.\n";

/** Also checks that the sides may be swapped, and that merging either side in again changes nothing. */
export function merge(base: string, ours: string, theirs: string, file = "gtd.org") {
  const merged = mergeFile(file, base, ours, theirs, keywords);
  expect(mergeFile(file, base, theirs, ours, keywords)).toBe(merged);
  if (merged === null) return "both stay";
  for (const side of [ours, theirs]) expect(mergeFile(file, base, merged, side, keywords)).toBe(merged);
  return merged;
}

/** Checks only that the sides may be swapped. */
export function mergeOnce(base: string, ours: string, theirs: string) {
  const merged = mergeFile("a.org", base, ours, theirs, keywords)!;
  expect(mergeFile("a.org", base, theirs, ours, keywords)).toBe(merged);
  return merged;
}

export function mergeAll(...versions: [Record<string, string>, Record<string, string>, Record<string, string>]) {
  const [base, ours, theirs] = versions.map((files) => new Map(Object.entries(files)));
  const run = (a: any, b: any) => mergeOrgFiles(base!, a, b, { keywords, filing: { layout, user: "Tester" } }).files;
  const merged = run(ours, theirs);
  for (const again of [run(theirs, ours), run(merged, ours), run(merged, theirs)]) expect(again).toEqual(merged);
  return Object.fromEntries(merged);
}

export function privateTitles(text: string, privacy = new Privacy([])) {
  const doc = scanOrg(text);
  return doc.headlines.filter((headline) => privacy.covers(doc, headline)).map(({ title }) => title);
}
