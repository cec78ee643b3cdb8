// The stored form of a proposal, and the reading of the earlier form, which held a `step`.
import * as z from "zod";
import { sha256 } from "../../vault/source.ts";
import { entryKey, normaliseText } from "../identity.ts";
import type { Memex } from "../memex.ts";
import { type Extent, extentOf, EXTENTS, type Pin, pinOf } from "../targets/pin.ts";
import { entryTarget, TARGET_KINDS } from "../targets/target.ts";

const pinShape = z.object({
  file: z.string(),
  kind: z.enum(TARGET_KINDS),
  path: z.array(z.string()).readonly(),
  extent: z.enum(EXTENTS),
  shown: z.string(),
  twins: z.number(),
  index: z.number(),
  alone: z.boolean(),
});

const proposalShape = z.object({
  outside: z.boolean(),
  op: z.string(),
  input: z.unknown(),
  pins: z.array(pinShape),
  /** The files that the plan deleted when it was shown. */
  removes: z.array(z.string()),
});

export type Proposal = z.output<typeof proposalShape>;

const keyedTask = z.object({ file: z.string(), key: z.string(), line: z.number(), shown: z.string() });

const stepProposal = z.object({
  outside: z.boolean(),
  step: z.discriminatedUnion("op", [
    z.looseObject({ op: z.literal("task"), change: z.string(), tasks: z.array(keyedTask) }),
    z.looseObject({ op: z.enum(["forget", "edit", "move"]), target: pinShape.omit({ extent: true }) }),
    z.looseObject({ op: z.literal("import") }),
  ]),
});

const usedShape = z.object({ outside: z.boolean(), used: z.literal(true) });

export const storedProposal = z.union([proposalShape, stepProposal, usedShape]);

function taskPin(
  memex: Memex,
  { file, key, line, shown }: z.output<typeof keyedTask>,
  extent: Extent,
): Pin | undefined {
  const source = memex.vault.org(file);
  const alike = source.doc.headlines
    .filter((headline) => entryKey(headline) === key)
    .map((headline) => entryTarget(memex, source, headline))
    .filter((task) => sha256(normaliseText(source.text.slice(task.start, extentOf(task, extent).end))) === shown);
  const found = alike.length === 1 ? alike[0] : alike.find(({ headline }) => headline.line === line);
  return found && pinOf(memex, found, extent);
}

/** The earlier form knew a task by its key, so its pin is made from the file. Null if the task has changed. */
export function upgraded(memex: Memex, { outside, step }: z.output<typeof stepProposal>): Proposal | null {
  const proposal = { outside, op: step.op, input: step, removes: [] };
  if (step.op === "import") return { ...proposal, pins: [] };
  if (step.op !== "task") {
    const { target } = step;
    return { ...proposal, pins: [{ ...target, extent: step.op === "edit" ? "own" : "all" }], removes: [target.file] };
  }
  const extent = ["move", "reorder", "archive", "delete"].includes(step.change) ? "all" : "entry";
  const pins = step.tasks.flatMap((task) => taskPin(memex, task, extent) ?? []);
  return pins.length === step.tasks.length ? { ...proposal, pins } : null;
}
