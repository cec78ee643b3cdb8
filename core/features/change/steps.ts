// `forget`, `edit` and `refile` as plans. The preview and the confirmation both come here, so they cannot differ.
import * as z from "zod";
import { unescapeOrg } from "../../formats/org/defuse.ts";
import { readable } from "../../notes/entry.ts";
import { complete } from "../../notes/operations/complete.ts";
import type { Context } from "../../notes/operations/context.ts";
import type { Edit } from "../../notes/operations/draft.ts";
import type { Planned, PreparePlanner } from "../../notes/operations/proposals.ts";
import { remove } from "../../notes/operations/remove.ts";
import { reword } from "../../notes/operations/reword.ts";
import { isMovable, moveToSection } from "../../notes/operations/to-section.ts";
import { type Extent, extentOf } from "../../notes/targets/pin.ts";
import { isEntry, linesOf, type Target, type TargetKind } from "../../notes/targets/target.ts";

const stepShape = z.discriminatedUnion("op", [
  z.object({ op: z.literal("forget") }),
  z.object({ op: z.enum(["edit", "move"]), to: z.string() }),
]);

export type Step = z.output<typeof stepShape>;

export interface PlannedStep extends Planned {
  /** Whole lines with LF between them. */
  readonly before: string;
  readonly after: string;
  readonly remarks: readonly string[];
  /** The title of the section that it moves to. */
  readonly section: string | undefined;
}

/** Labels become commit subjects, so they quote nothing: what is forgotten should not stand in the log for good. */
const NOUNS: Record<TargetKind, string> = {
  fact: "a fact",
  text: "a paragraph",
  entry: "an entry",
  section: "a section",
  note: "a note",
};
const VERBS = { forget: "forget: remove", edit: "edit: reword", move: "edit: refile" };
const MAX_WORDS_LENGTH = 2000;

export function extentFor({ op }: Step): Extent {
  return op === "edit" ? "own" : "all";
}

/** For Activity: the words without their drawers, stars and bullet. */
function plainWords(lines: string): string {
  const prose = unescapeOrg(lines).replaceAll(/^[ \t]*:(?:PROPERTIES|LOGBOOK):\n[^]*?:END:\n?/gim, "");
  return readable(prose.slice(0, MAX_WORDS_LENGTH))
    .replace(/^\s*(?:\*+|-|#\+title:) /i, "")
    .trim();
}

type StepEdit = Edit & { readonly after: string; readonly what?: string; readonly section?: string };

function editFor(context: Context, target: Target, step: Step): StepEdit | null {
  if (step.op === "forget") return remove([target]);
  if (step.op === "edit") return reword(context, target, step.to);
  const isTask = isEntry(target) && target.headline.todo !== null;
  return isMovable(target) && !isTask ? moveToSection(context, [target], step.to.trim()) : null;
}

/** Null if the step does not apply to the target, or would change nothing. */
export function planStep(context: Context, target: Target, step: Step): PlannedStep | null {
  const edit = editFor(context, target, step);
  if (!edit) return null;
  const { after, what, section } = edit;
  const { changes, remarks } = complete(context, edit);
  const before = linesOf(target, extentOf(target, extentFor(step)));
  const now = section ?? plainWords(after);
  const plan = {
    kind: step.op === "forget" ? ("forget" as const) : ("edit" as const),
    label: `${VERBS[step.op]} ${NOUNS[target.kind]}`,
    changes,
    ...(section !== undefined && { summary: "Moved to another section" }),
    words: [plainWords(before), ...(now ? [`→ ${now}`] : [])],
  };
  return {
    plan,
    message: [...(what ? [`Deleted ${what}.`] : []), ...remarks].join(" "),
    before,
    after,
    remarks,
    section,
  };
}

export const prepareStep: PreparePlanner = async (context, input) => {
  const step = stepShape.parse(input);
  return ([target]) => (target ? planStep(context, target, step) : null);
};
