import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "../../base/job.ts";
import type { Embedder } from "../../base/model-types.ts";
import { isProblem, Problem } from "../../base/problem.ts";
import { centre } from "../../formats/text/vectors.ts";
import type { Memex } from "../../notes/memex.ts";
import { isLocked } from "../../vault/lock.ts";
import { indexOf } from "./index-thread.ts";
import type { QueryVector } from "./service.ts";
import { themeTexts, type ThemeVectors } from "./subjects.ts";
import { calibrationOf, embedCached, embedQuery, storedVectors, vectorPath } from "./vector-cache.ts";

/** Passages fetched from the index at a time. A new note waits for at most this many older ones. */
const ROUND = 128;
const STEP = 16;
/** A query first embeds a backlog this small, such as the facts filed since the last `memex index`. */
const ON_THE_SPOT = 48;

const GIVE_WAY_MS = 250;

/** Filing and distilling make many small calls, and each would otherwise queue behind a batch of the backlog. */
async function giveWay({ vault }: Memex, { signal }: Job): Promise<void> {
  while (["compile", "distill"].some((name) => isLocked(vault.state, name))) await sleep(GIVE_WAY_MS, null, { signal });
}

/** Embeds every passage that has no vector, newest first. Returns how many that was. A stopped run keeps its work. */
export async function embedBacklog(memex: Memex, embedder: Embedder, job: Job): Promise<number> {
  const path = vectorPath(memex, embedder);
  let embedded = 0;
  let last = new Set<string>();
  for (;;) {
    const { texts, missing } = await indexOf(memex).call("backlog", path, ROUND);
    if (texts.length === 0) return embedded;
    // Now, or the first search would wait for it.
    await calibrationOf(memex, embedder, { signal: job.signal });
    if (texts.every((text) => last.has(text))) {
      throw new Problem(
        "cache-unwritable",
        `Cannot store vectors in ${path}.`,
        "Check that disk's space and permissions.",
      );
    }
    last = new Set(texts);
    const total = embedded + missing;
    for (let from = 0; from < texts.length; from += STEP) {
      job.signal.throwIfAborted();
      // Enough for the notes just written. The rest waits for the next run.
      if (embedded >= STEP && job.savesPower()) return embedded;
      job.progress({ label: "Indexing notes for search by meaning", done: embedded, total, unit: "items" });
      if (job.automatic) await giveWay(memex, job);
      embedded += (await storedVectors(memex, embedder, texts.slice(from, from + STEP), { signal: job.signal })).length;
    }
  }
}

/** A text's meaning, to search by. Null if it is private, or there is no working embedder, or no note has a vector. */
export async function queryVectorFor(memex: Memex, text: string, job: Job): Promise<QueryVector | null> {
  if (!/\p{L}/u.test(text) || memex.privacy.hasPrivateTag(text)) return null;
  const found = await memex.models.embedder();
  if (found.state !== "ready") return null;
  const path = vectorPath(memex, found.model);
  const call = { signal: job.signal, urgent: true };
  try {
    const { texts, missing, total } = await indexOf(memex).call("backlog", path, ON_THE_SPOT, true);
    if (missing > ON_THE_SPOT ? missing === total : total === 0) return null;
    await storedVectors(memex, found.model, texts, call);
    const calibration = await calibrationOf(memex, found.model, call);
    return { vector: await embedQuery(memex, found.model, text, call), path, calibration };
  } catch (error) {
    if (!isProblem(error)) throw error;
    return null;
  }
}

/** What the library groups notes by. Null where `queryVectorFor` gives nothing; the notes' names are used then. */
export async function themeVectors(memex: Memex, job: Job): Promise<ThemeVectors | null> {
  const themes = themeTexts();
  const [probe, found] = [await queryVectorFor(memex, themes[0]?.[0] ?? "", job), await memex.models.embedder()];
  if (!probe || found.state !== "ready") return null;
  const vectors = await embedCached(memex, found.model, themes.flat(), { signal: job.signal, urgent: true });
  const centres = themes.map(({ length }) => centre(vectors.splice(0, length)));
  return { centres, path: probe.path, calibration: probe.calibration };
}
