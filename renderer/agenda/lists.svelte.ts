import { REVIEW_STEPS } from "../../core/features/tasks/review-steps.ts";
import type { Action } from "../ui/keys.ts";
import type { Loaded, Mode } from "./rows.ts";

/** It outlasts the view, so that the agenda comes back as it was left. */
let lastMode: Mode = "Overview";

/** Which list of the agenda is shown: its mode, its week, and its step of the review. Create it during a component's setup. */
export class Lists {
  mode = $state(lastMode);
  /** After this one. */
  weeks = $state(0);
  /** Null until the review has been read, which opens at its first step that has rows. */
  step: number | null = $state(null);
  /** The number of rows in each step. */
  readonly counts = $derived.by(() => {
    const { sections = [], lines = [] } = this.loaded() ?? {};
    const stepOf = new Map(sections.map(({ key, step }) => [key, step]));
    return REVIEW_STEPS.map(([name]) => lines.filter(({ group }) => stepOf.get(group) === name).length);
  });
  private readonly loaded: () => Loaded | undefined;
  private readonly beforeTurn: () => void;

  constructor(loaded: () => Loaded | undefined, beforeTurn: () => void) {
    this.loaded = loaded;
    this.beforeTurn = beforeTurn;
    $effect.pre(() => {
      if (this.step === null && this.mode === "Review" && loaded()?.mode === "Review")
        this.step = Math.max(0, this.counts.findIndex(Boolean));
    });
  }

  turn(to: Partial<Pick<Lists, "mode" | "weeks" | "step">>): void {
    this.beforeTurn();
    Object.assign(this, to);
    lastMode = this.mode;
  }

  /** Forward, and then back. The review passes over steps with no rows. */
  get actions(): Action[] {
    const { mode, weeks, step, counts } = this;
    const action = (label: string, arrow: "Left" | "Right", to: Parameters<Lists["turn"]>[0]): Action => ({
      label,
      keys: `Alt+Arrow${arrow}`,
      run: () => this.turn(to),
    });
    if (mode === "Week")
      return [action("Next week", "Right", { weeks: weeks + 1 }), action("Week before", "Left", { weeks: weeks - 1 })];
    if (mode !== "Review") return [];
    const next = counts.findIndex((count, at) => count > 0 && at > (step ?? 0));
    const previous = counts.findLastIndex((count, at) => count > 0 && at < (step ?? 0));
    return [
      next < 0
        ? action("Plan the week", "Right", { mode: "Week", weeks: 0, step: null })
        : action("Next step", "Right", { step: next }),
      ...(previous < 0 ? [] : [action("Step before", "Left", { step: previous })]),
    ];
  }
}
