// A change that was shown and not applied yet, kept under its token so that it outlives the process.
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { Problem } from "../../base/problem.ts";
import type { Memex } from "../memex.ts";
import { sha256 } from "../../vault/source.ts";
import { readState, writeState } from "../../vault/state-file.ts";

const targetShape = z.object({
  file: z.string(),
  kind: z.enum(["fact", "text", "entry", "section", "note"]),
  path: z.array(z.string()),
  /** A hash of what was shown, white space aside. The lines themselves are not kept. */
  shown: z.string(),
  /** How many targets under that path would show the same, and which of them it is. */
  twins: z.number(),
  index: z.number(),
  /** No target under any other path would. */
  alone: z.boolean(),
});

/** A change to tasks. Each is known by its key and by a hash of what was shown. */
const taskShape = z.object({
  op: z.literal("task"),
  change: z.string(),
  to: z.string(),
  asOf: z.string(),
  tasks: z.array(z.object({ file: z.string(), key: z.string(), line: z.number(), shown: z.string() })),
});

const stepShape = z.discriminatedUnion("op", [
  taskShape,
  z.object({ op: z.literal("forget"), target: targetShape }),
  z.object({ op: z.enum(["edit", "move"]), target: targetShape, to: z.string() }),
  z.object({ op: z.literal("import"), name: z.string(), markdown: z.string(), shown: z.string() }),
]);

const proposalShape = z.object({ v: z.literal(1), outside: z.boolean(), step: stepShape });
const usedShape = z.object({ v: z.literal(1), outside: z.boolean(), used: z.literal(true) });

export type SavedTarget = z.output<typeof targetShape>;
export type TaskStep = z.output<typeof taskShape>;
export type Step = z.output<typeof stepShape>;

/** One thing that a query may mean, and what confirming its token would do. */
export interface ChangeCandidate {
  token: string;
  kind: SavedTarget["kind"] | "import";
  file: string;
  line: number;
  /** The titles above it, joined by ` > `. For a move, `→` and the new section follow. */
  place: string;
  /** Whole lines, as the file has them and as it would. */
  before: string;
  after: string;
  warning: string | null;
}

const TOKEN = /^[0-9a-f]{12}$/;
const KEEP_MS = 30 * 24 * 3_600_000;

function folderOf(memex: Memex): string {
  return join(memex.vault.state, "proposals");
}

/** Removes the proposals that nobody will come back to. */
export function sweepProposals(memex: Memex): void {
  if (memex.dryRun) return;
  try {
    for (const name of readdirSync(folderOf(memex))) {
      const path = join(folderOf(memex), name);
      if (statSync(path).mtimeMs < Date.now() - KEEP_MS) rmSync(path, { force: true });
    }
  } catch {
    // There are none yet, or another process is sweeping too.
  }
}

/** Returns the token. `outside` marks a proposal that was made for an outside tool, which can confirm no other. */
export function saveProposal(memex: Memex, step: Step, outside: boolean): string {
  const token = sha256(memex.newId()).slice(0, 12);
  if (!memex.dryRun) writeState(join(folderOf(memex), `${token}.json`), { v: 1, outside, step });
  return token;
}

export function loadProposal(memex: Memex, token: string, outside: boolean): Step {
  const saved = TOKEN.test(token)
    ? readState(join(folderOf(memex), `${token}.json`), z.union([proposalShape, usedShape]))
    : null;
  if (!saved || (outside && !saved.outside)) {
    const message = "That token is unknown or has expired, so nothing was changed.";
    throw new Problem("unknown-token", message, "Preview the change again for a new one.");
  }
  if ("step" in saved) return saved.step;
  throw new Problem("used-token", "That token has been used already, so nothing was changed.", "See `memex log`.");
}

export function markUsed(memex: Memex, token: string, outside: boolean): void {
  if (!memex.dryRun) writeState(join(folderOf(memex), `${token}.json`), { v: 1, outside, used: true });
}

export function staleToken(): Problem {
  const message = "Those lines have changed since they were shown, so nothing was changed.";
  return new Problem("stale-token", message, "Preview the change again.");
}
