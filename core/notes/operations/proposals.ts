// Preview and confirm. A proposal is a plan that was shown and not applied yet, kept under a token so that it outlives
// the process. What is kept is the request and a pin for each target, from which confirming makes the plan again.
import { SEE_LOG } from "../../base/advice.ts";
import { Problem } from "../../base/problem.ts";
import type { Plan } from "../../formats/splices/plan.ts";
import { type Receipt, receiptOf } from "../../vault/action-log.ts";
import { sha256 } from "../../vault/source.ts";
import { StateFolder } from "../../vault/state-file.ts";
import type { Memex } from "../memex.ts";
import { surveyFolder } from "../survey.ts";
import { type Extent, extentOf, findPinned, pinOf } from "../targets/pin.ts";
import { isArchive, isRecord, noteReader, type Target, type TargetKind } from "../targets/target.ts";
import { type Context, isHidden, openContext } from "./context.ts";
import { type Proposal, storedProposal, upgraded } from "./stored-proposals.ts";

/** A plan, with what to tell the user once it is applied. The message may be private. */
export interface Planned {
  readonly plan: Plan;
  readonly message: string;
}

/** Does the slow work for a request of one kind. The planner returns null if the request no longer makes sense. */
export type PreparePlanner = (context: Context, input: unknown) => Promise<(targets: Target[]) => Planned | null>;

/** One thing that a request may mean, and what confirming its token would do. */
export interface ChangeCandidate {
  token: string;
  kind: TargetKind | "import";
  file: string;
  line: number;
  /** The titles above it, joined by ` > `. For a move, `→` and the new section follow. */
  place: string;
  /** Whole lines, as the file has them and as it would. */
  before: string;
  after: string;
  warning: string | null;
}

const PROPOSALS = new StateFolder("proposals/*.json", storedProposal);
const TOKEN = /^[0-9a-f]{12}$/;
const KEEP_MS = 30 * 24 * 3_600_000;

/** Removes the proposals that nobody will come back to. */
export function sweepProposals({ vault }: Memex): void {
  for (const file of PROPOSALS.ids(vault).map((token) => PROPOSALS.file(token)))
    if ((file.modified(vault) ?? Infinity) < Date.now() - KEEP_MS) file.remove(vault);
}

function removedBy({ changes }: Plan): string[] {
  return changes.flatMap(({ file, remove }) => (remove ? file : []));
}

export interface Request {
  /** The name of its planner in the table that `confirm` is given. */
  readonly op: string;
  /** JSON for that planner. */
  readonly input: unknown;
  readonly targets: readonly Target[];
  /** What was shown of each target, and so must not change. */
  readonly extent: Extent;
}

/** Returns the token. One that was made for an outside tool is the only kind that such a tool can confirm. */
export function propose(
  { memex, outside }: Pick<Context, "memex" | "outside">,
  { op, input, targets, extent }: Request,
  plan: Plan,
): string {
  const token = sha256(memex.newId()).slice(0, 12);
  const pins = targets.map((target) => pinOf(memex, target, extent));
  PROPOSALS.file(token).write(memex.vault, { outside, op, input, pins, removes: removedBy(plan) });
  return token;
}

function load(memex: Memex, token: string, outside: boolean): Proposal {
  const saved = TOKEN.test(token) ? PROPOSALS.file(token).read(memex.vault) : null;
  if (!saved || (outside && !saved.outside)) {
    const message = "That token is unknown or has expired, so nothing was changed.";
    throw new Problem("unknown-token", message, "Preview the change again for a new one.");
  }
  if ("used" in saved)
    throw new Problem("used-token", "That token has been used already, so nothing was changed.", SEE_LOG);
  const proposal = "step" in saved ? upgraded(memex, saved) : saved;
  if (!proposal) throw staleToken();
  return proposal;
}

function staleToken(): Problem {
  const message = "Those lines have changed since they were shown, so nothing was changed.";
  return new Problem("stale-token", message, "Preview the change again.");
}

function pinnedTargets(context: Context, { pins }: Proposal): Target[] {
  const { memex, outside } = context;
  const read = noteReader(memex);
  return pins.map((pin) => {
    const target = findPinned(memex, read(pin.file), pin);
    const isBarred = (outside ? isRecord : isArchive)(memex, pin.file);
    if (!target || isBarred || isHidden(context, target, extentOf(target, pin.extent))) throw staleToken();
    return target;
  });
}

/** Applies what a token stands for, unless its targets have changed or it would now delete a file that was not shown. */
export async function confirm(
  memex: Memex,
  typed: string,
  outside: boolean,
  planners: ReadonlyMap<string, PreparePlanner>,
): Promise<Receipt & { message: string }> {
  const token = typed.trim().toLowerCase();
  const { op, input, pins } = load(memex, token, outside);
  const context = await openContext(memex, outside);
  const planner = await planners.get(op)?.(context, input);
  let message = "";
  const action = await memex.writer.apply(
    () => {
      // Another process may have used the token while this one waited for the lock.
      const proposal = load(memex, token, outside);
      const planned = planner?.(pinnedTargets(context, proposal));
      if (!planned || removedBy(planned.plan).some((file) => !proposal.removes.includes(file))) throw staleToken();
      ({ message } = planned);
      return planned.plan;
    },
    { whileLocked: () => PROPOSALS.file(token).write(memex.vault, { outside, used: true }) },
  );
  if (!action) throw staleToken();
  // Links may have been updated in a private note, whose name an outside tool must not learn.
  const survey = outside ? await surveyFolder(memex) : null;
  const isNamed = (file: string): boolean =>
    !survey || pins.some((pin) => pin.file === file) || survey.privacy.privateLines(file).length === 0;
  const receipt = receiptOf(action);
  return { ...receipt, files: receipt.files.filter(isNamed), message };
}
