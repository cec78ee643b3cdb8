// One editor's requests, and the memex that they share.
import * as z from "zod";
import { commands, isCommandName, runCommand } from "../../app/command-table.ts";
import { openMemex } from "../../app/open/open.ts";
import { createJob, type Job } from "../../base/job.ts";
import { logBug } from "../../base/log.ts";
import { isProblem, Problem } from "../../base/problem.ts";
import { SerialQueue } from "../../base/serial-queue.ts";
import type { Command } from "../../features/command.ts";
import { landCaptures } from "../../notes/captures/landing.ts";
import type { Memex } from "../../notes/memex.ts";
import { indexOf } from "../../services/search/index-thread.ts";
import { loadSettings, settingsChanged } from "../../settings/load.ts";
import type { Environment } from "../../settings/places.ts";
import { locate, saved } from "./buffers.ts";

const requestShape = z.object({
  input: z.record(z.string(), z.unknown()).nullish(),
  /** The editor's own number for the request: Emacs does not show a caller the JSON-RPC id. */
  job: z.number().optional(),
  /** The user is still typing what the last request began, so the folder need not be compared again. */
  typing: z.boolean().default(false),
});

type Notify = (method: string, params: object) => void;

interface Reply {
  output: unknown;
  /** The output for a person, as the command line would print it. */
  text: string | null;
}

async function run(memex: Memex, method: string, input: object, job: Job): Promise<Reply> {
  if (method === "locate") return { output: await locate(memex, input), text: null };
  if (method === "saved") return { output: await saved(memex, input), text: null };
  if (!isCommandName(method)) {
    throw new Problem("unknown-command", `Memex has no command “${method}”.`, "Update Memex and its editor package.");
  }
  const row: Command = commands[method];
  if (row.writes && !row.folderless) await landCaptures(memex);
  const output = await runCommand(memex, method, input as never, job);
  return { output, text: row.show?.(output) ?? null };
}

export class EditorSession {
  private readonly env: Environment;
  private readonly notify: Notify;
  private readonly running = new Map<Promise<unknown>, { job: number | undefined; control: AbortController }>();
  private opened: Memex | null = null;
  private readonly openings = new SerialQueue();
  /** How many requests each open memex is serving. One with outdated settings is closed by its last. */
  private readonly users = new Map<Memex, number>();

  constructor(env: Environment, notify: Notify) {
    this.env = env;
    this.notify = notify;
  }

  async request(method: string, params: unknown): Promise<Reply> {
    const parsed = requestShape.safeParse(params ?? {});
    if (!parsed.success) throw new Problem("usage", "The request is malformed.", "Send {input, job}.");
    const control = new AbortController();
    const reply = this.serve(method, parsed.data, control.signal).finally(() => this.running.delete(reply));
    this.running.set(reply, { job: parsed.data.job, control });
    return reply;
  }

  cancel(params: unknown): void {
    const job = requestShape.safeParse(params).data?.job;
    for (const one of this.running.values()) if (job !== undefined && one.job === job) one.control.abort();
  }

  async close(): Promise<void> {
    for (const { control } of this.running.values()) control.abort();
    await Promise.allSettled(this.running.keys());
    await this.opened?.close();
  }

  private async serve(method: string, request: z.output<typeof requestShape>, signal: AbortSignal): Promise<Reply> {
    const { job, input, typing } = request;
    const memex = await this.take();
    try {
      indexOf(memex).watched = typing;
      const progress: Job["progress"] = (step) => this.notify("progress", { job, ...step });
      const stream: Job["stream"] = (text) => this.notify("stream", { job, text });
      const found: Job["found"] = (passages) => this.notify("found", { job, passages });
      return await run(memex, method, input ?? {}, createJob({ audience: "owner", signal, progress, stream, found }));
    } catch (error) {
      if (signal.aborted) throw new Problem("cancelled", "Cancelled.", "What was already done is kept.");
      if (!isProblem(error)) logBug(memex.settings, error);
      throw error;
    } finally {
      await this.release(memex);
    }
  }

  /** The memex under today's settings: a private tag that was added a moment ago must count at once. */
  private take(): Promise<Memex> {
    return this.openings.run(async () => {
      const old = this.opened;
      const memex = old && !settingsChanged(old.settings) ? old : await this.open();
      this.opened = memex;
      if (old && old !== memex) await this.release(old);
      this.users.set(memex, (this.users.get(memex) ?? 1) + 1);
      return memex;
    });
  }

  /** The session itself counts as one user of the newest memex. */
  private async release(memex: Memex): Promise<void> {
    const left = (this.users.get(memex) ?? 1) - 1;
    if (left > 0) return void this.users.set(memex, left);
    this.users.delete(memex);
    await memex.close();
  }

  private async open(): Promise<Memex> {
    const memex = await openMemex(loadSettings(this.env));
    const { vault, events, settings } = memex;
    events.on("notice", (notice) => this.notify("notice", notice));
    events.on("action", ({ files }) => this.notify("changed", { paths: files.map(({ file }) => vault.path(file)) }));
    this.notify("opened", { dir: vault.dir, warnings: settings.warnings });
    return memex;
  }
}
