// Each reader of text on inputs that a careless pattern or recursion would stall on, at two sizes.
import { parseCaptureText } from "../../core/notes/captures/syntax.ts";
import { mergeFile } from "../../core/formats/merge/file.ts";
import { bodyText } from "../../core/formats/org/body.ts";
import { escapeBody, escapeTitle } from "../../core/formats/org/defuse.ts";
import { DEFAULT_KEYWORDS as keywords } from "../../core/formats/org/keywords.ts";
import { findLinks } from "../../core/formats/org/links.ts";
import { scanOrg } from "../../core/formats/org/scan.ts";
import { Privacy } from "../../core/formats/org/privacy.ts";
import { parseQuery } from "../../core/services/search/query.ts";
import { hardMerges } from "../support/hard-merges.ts";
import { hardTexts } from "../support/hard-texts.ts";
import { report, timeRuns } from "./measure.ts";

const [BYTES, CHANGES] = [800_000, 16_000];
/** Below this, a ratio is mostly the garbage collector's. */
const NOTICEABLE_MS = 150;

const READERS: Record<string, (text: string) => unknown> = {
  scanner(text) {
    const doc = scanOrg(text);
    return [bodyText(doc, doc.headlines[0] ?? null), findLinks(text)];
  },
  "capture syntax": (text) => parseCaptureText(text, "task", { keywords, privacy: new Privacy([]), now: new Date() }),
  defusing: (text) => [escapeBody(text), escapeTitle(text, keywords)],
  "query syntax": parseQuery,
  merger: (text) => mergeFile("a.org", text, `${text.replace(/^\S+ /, "$&ours ")}\nours`, `${text}\ntheirs`, keywords),
};

/** The better of two, as a first run may load a library, or collect the garbage of the input before. */
async function time(work: () => unknown): Promise<number> {
  const [first = NaN] = await timeRuns(1, work);
  return first < 1 ? first : Math.min(first, ...(await timeRuns(1, work)));
}

async function growth<Input>(
  measure: string,
  [small, large]: readonly [Map<string, Input>, Map<string, Input>],
  read: (input: Input) => unknown,
): Promise<void> {
  const worst = { ms: 0, growth: 0, name: "" };
  for (const [name, input] of large) {
    const ms = await time(() => read(input));
    const times = ms < NOTICEABLE_MS ? 1 : ms / (await time(() => read(small.get(name) ?? input)));
    if (times > worst.growth) Object.assign(worst, { growth: times, name });
    worst.ms = Math.max(worst.ms, ms);
  }
  const grown =
    worst.growth > 1 ? `; ${worst.growth.toFixed(0)} times as long as an eighth of it on ${worst.name}` : "";
  report(measure, `${worst.ms.toFixed(0)} ms at worst${grown}`, "linear, so well under 64 times", worst.growth < 24);
}

export async function bench(): Promise<void> {
  const texts = [hardTexts(BYTES / 8), hardTexts(BYTES)] as const;
  for (const [name, read] of Object.entries(READERS)) {
    await growth(`${name}, ${texts[1].size} hard texts of 800 kB`, texts, read);
  }
  const merges = [hardMerges(CHANGES / 8), hardMerges(CHANGES)] as const;
  await growth(`merger, ${merges[1].size} files with 16,000 changes on each side`, merges, (versions) =>
    mergeFile("a.org", ...versions, keywords),
  );
}
