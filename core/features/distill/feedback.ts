// What this user has accepted, dismissed and undone, which bears on the next sentence like it. It is read from the
// journal of writes, and holds only what still stands in a public entry.
import type { Idea } from "../../base/action.ts";
import { isProblem } from "../../base/problem.ts";
import { similarities } from "../../formats/text/semantic-similarity.ts";
import type { Embed } from "../../formats/text/vectors.ts";
import { normaliseText } from "../../notes/identity.ts";
import { readLog } from "../../notes/logs.ts";
import type { Memex } from "../../notes/memex.ts";
import { pastActions } from "../../vault/action-log.ts";

interface Verdict extends Idea {
  /** `apart`: it was added to a note, and taken back out. */
  readonly kind: "kept" | "refused" | "apart";
  readonly note: string | null;
}

const MAX_VERDICTS = 200;
const MAX_ACTIONS = 5000;
/** What a verdict on the very same words does to a sentence's score. */
const PULL = 0.8;
/** The most that a habit of accepting, or of refusing, moves every score; and how many verdicts go half way there. */
const [DRIFT, HALF_WAY] = [0.2, 10];
/** An insight this much like one that was taken out of a note is not added to that note. */
const APART_FROM = 0.3;

function isPublic(memex: Memex, { log, quote }: Idea): boolean {
  try {
    return readLog(memex, log).some(({ blocks }) => normaliseText(blocks.join("")).includes(normaliseText(quote)));
  } catch (error) {
    if (!isProblem(error)) throw error;
    return false;
  }
}

function readVerdicts(memex: Memex): Verdict[] {
  const verdicts: Verdict[] = [];
  let actions = 0;
  for (const { action, undone } of pastActions(memex)) {
    if (++actions > MAX_ACTIONS || verdicts.length === MAX_VERDICTS) break;
    const idea = (action.kind === "distill" || action.kind === "dismissal") && action.idea;
    if (!idea) continue;
    const written = undone ? (idea.appended ? "apart" : "refused") : idea.answer === "accepted" ? "kept" : null;
    const kind = idea.answer !== "dismissed" ? written : undone ? null : "refused";
    if (kind && isPublic(memex, idea))
      verdicts.push({ ...idea, kind, note: action.kind === "distill" ? action.file : null });
  }
  return verdicts;
}

/** Lasts for one run. */
export class UserFeedback {
  private readonly verdicts: Verdict[];
  private readonly embed: Embed;

  constructor(memex: Memex, embed: Embed) {
    this.verdicts = readVerdicts(memex);
    this.embed = embed;
  }

  /** What to add to a sentence's score. */
  async scoreAdjustment(sentence: string): Promise<number> {
    const [kept, refused] = [await this.likeness(sentence, "kept"), await this.likeness(sentence, "refused")];
    const habit = (kept.length - refused.length) / (kept.length + refused.length + HALF_WAY);
    const nearest = (some: readonly { likeness: number }[]): number => Math.max(0, ...some.map((one) => one.likeness));
    return DRIFT * habit + PULL * (nearest(kept) - nearest(refused));
  }

  /** The files of the notes that the user would not want an idea added to. */
  async keptApart(idea: string): Promise<string[]> {
    return (await this.likeness(idea, "apart")).flatMap(({ note, likeness }) =>
      likeness >= APART_FROM ? (note ?? []) : [],
    );
  }

  private async likeness(text: string, kind: Verdict["kind"]): Promise<(Verdict & { likeness: number })[]> {
    const verdicts = this.verdicts.filter((verdict) => verdict.kind === kind);
    const values = await similarities(
      text,
      verdicts.map(({ prose }) => prose),
      this.embed,
    );
    return verdicts.map((verdict, at) => ({ ...verdict, likeness: values[at] ?? 0 }));
  }
}
