import { type BirpcReturn, createBirpc } from "birpc";
import { workerFile } from "../../base/package-files.ts";
import { Problem } from "../../base/problem.ts";
import { SerialQueue } from "../../base/serial-queue.ts";
import { loggableLines, modelFailure } from "./failure.ts";
import { GpuWatch, isFiniteOutput } from "./gpu-watch.ts";
import type { Exit, Launcher } from "./launcher.ts";
import type {
  HostFunctions,
  HostOptions,
  ModelRequest,
  ModelResponse,
  ParentFunctions,
  ModelOperations,
  Weights,
} from "./protocol.ts";
import type { CallOptions } from "../../base/model-types.ts";

export interface ModelTimeouts {
  /** How long the process is kept with nothing to do. */
  readonly idleMs: number;
  /** How long a job may show no sign of life. */
  readonly hangMs: number;
  /** How long a remote model may take over one reply. */
  readonly remoteMs: number;
}

const EXIT_TIMEOUT_MS = 5000;

type Call = CallOptions & {
  readonly onText?: (piece: string) => void;
  readonly onProgress?: (done: number, total: number) => void;
};

/** The scripts that serve models, each with an engine of its own. */
export type HostScript = "model-host" | "speech-host";

const HOST_ENV: Record<HostScript, NodeJS.ProcessEnv> = {
  "model-host": {},
  // Each piece of speech runs on another thread, whose glibc arena would keep 25 MB of it. Mapped blocks are returned.
  "speech-host": { MALLOC_MMAP_THRESHOLD_: String(2 ** 20) },
};

/** A job that the process has been given. */
interface Flight {
  readonly call: Call;
  /** It is a background job that has shared the process with an urgent one. */
  overtaken: boolean;
  streamed: boolean;
  /** Its last try was in a process that used the GPU, or was about to. */
  onGpu: boolean;
  /** How the process of its last try crashed. */
  crash?: Exit | undefined;
}

interface Running {
  readonly host: BirpcReturn<HostFunctions, ParentFunctions>;
  readonly usesGpu: () => boolean;
  /** Ends the process and fails the jobs in it. Resolves when it has gone, with its exit if it went by itself. */
  readonly end: (cause: string, isFault?: boolean) => Promise<Exit | undefined>;
}

/** The job was ended by `close`, through no fault of the model. */
export class ShutDown extends Problem {
  constructor() {
    super("model-failed", "The model was shut down before it finished.", "Try again.");
  }
}

/**
 * A model's process: started by the first job, ended when idle, replaced after a crash. It holds at most one urgent
 * and one background job, which pauses for the urgent one; the rest wait here, where a crash cannot reach them.
 * A job that fails on the GPU runs again on the CPU.
 */
export class ModelProcess {
  readonly gpu = new GpuWatch();
  private readonly script: HostScript;
  private readonly launch: Launcher;
  private readonly threads: number | null;
  private readonly timeouts: ModelTimeouts;
  private readonly log: (text: string) => void;
  private readonly queues = { urgent: new SerialQueue(), background: new SerialQueue() };
  private readonly inFlight = new Map<number, Flight>();
  private running: Running | null = null;
  private timer: NodeJS.Timeout | undefined;
  private lastId = 0;
  private closings = 0;

  constructor(
    script: HostScript,
    launch: Launcher,
    threads: number | null,
    timeouts: ModelTimeouts,
    log: (text: string) => void,
  ) {
    this.script = script;
    this.log = log;
    this.launch = launch;
    this.threads = threads;
    this.timeouts = timeouts;
  }

  run<Kind extends keyof ModelOperations>(
    kind: Kind,
    weights: Weights,
    input: ModelOperations[Kind]["input"],
    call: Call = {},
  ): Promise<ModelOperations[Kind]["output"]> {
    const urgent = call.urgent ?? false;
    const closings = this.closings;
    const job = async (): Promise<ModelOperations[Kind]["output"]> => {
      if (closings !== this.closings) throw new ShutDown();
      let flight: Flight = { call, overtaken: false, streamed: false, onGpu: false };
      const send = (): Promise<ModelResponse> => this.send({ id: ++this.lastId, urgent, kind, weights, input }, flight);
      let outcome = await send();
      if (outcome.state === "failed" && !call.signal?.aborted && closings === this.closings) {
        const { cause } = outcome;
        if (flight.onGpu) {
          // A reply that has begun to show cannot be taken back, so its replacement is only returned.
          if (flight.streamed) flight = { ...flight, call: { ...call, onText: undefined } };
          outcome = await send();
          if (outcome.state === "done") this.gpu.convict(cause);
          else if (outcome.state === "failed") this.gpu.acquit();
        } else if (flight.overtaken && !flight.streamed) {
          // The crash may have been the urgent job's, and one job is enough to lose.
          outcome = await send();
        }
      }
      if (outcome.state === "done") return outcome.output as ModelOperations[Kind]["output"];
      if (closings !== this.closings) throw new ShutDown();
      if (outcome.state === "problem") throw Problem.from(outcome.problem);
      throw outcome.state === "bug"
        ? new Error(outcome.message)
        : modelFailure(weights.path, outcome.cause, flight.crash);
    };
    return this.queues[urgent ? "urgent" : "background"].run(job, call.signal);
  }

  /** Fails the jobs that are running or waiting. A later job starts a new process. */
  async close(): Promise<void> {
    this.closings++;
    await this.running?.end("it was shut down");
  }

  private async send(order: ModelRequest, flight: Flight): Promise<ModelResponse> {
    const { call } = flight;
    const { host, end, usesGpu } = (this.running ??= this.start());
    const cancel = (): void => void host.cancel.asEvent(order.id).catch(() => {});
    call.signal?.addEventListener("abort", cancel);
    this.inFlight.set(order.id, flight);
    for (const each of this.inFlight.values()) each.overtaken ||= this.inFlight.size > 1 && !each.call.urgent;
    this.watch();
    const failed = async (cause: string): Promise<ModelResponse> => {
      // Before the next job can start a process.
      flight.onGpu = usesGpu();
      if (flight.onGpu) this.gpu.suspect();
      flight.crash = await end(cause, true);
      return { state: "failed", cause };
    };
    try {
      const outcome = await host.run(order);
      if (outcome.state === "done" && usesGpu() && !isFiniteOutput(outcome.output))
        return await failed("it returned invalid numbers");
      return outcome.state === "failed" ? await failed(outcome.cause) : outcome;
    } catch (error) {
      if (host.$closed && error instanceof Error) return await failed(error.message);
      throw error;
    } finally {
      call.signal?.removeEventListener("abort", cancel);
      this.inFlight.delete(order.id);
      this.watch();
    }
  }

  /** While a job runs this timer also keeps Node alive, which the process itself does not. */
  private watch(): void {
    clearTimeout(this.timer);
    const { running } = this;
    if (!running) return;
    const busy = this.inFlight.size > 0;
    this.timer = setTimeout(
      () => void running.end("it stopped answering", busy),
      this.timeouts[busy ? "hangMs" : "idleMs"],
    );
    if (!busy) this.timer.unref();
  }

  private start(): Running {
    const options: HostOptions = { threads: this.threads, cpuOnly: this.gpu.resting };
    const child = this.launch(workerFile(this.script), [JSON.stringify(options)], HOST_ENV[this.script]);
    let usesGpu = false;
    const functions: ParentFunctions = {
      placed: (placement) => {
        usesGpu = placement.state !== "cpu" && placement.state !== "unusable";
        this.gpu.placed(placement);
      },
      text: (id, piece) => {
        const flight = this.inFlight.get(id);
        if (!flight || flight.call.signal?.aborted) return;
        flight.streamed = true;
        flight.call.onText?.(piece);
      },
      progress: (id, done, total) => this.inFlight.get(id)?.call.onProgress?.(done, total),
      alive: () => this.watch(),
    };
    const host = createBirpc<HostFunctions, ParentFunctions>(functions, {
      post: (message) => child.send(message),
      on: (listener) => child.onMessage(listener),
      timeout: -1,
    });
    const forget = (cause: string): void => {
      if (this.running?.host !== host) return;
      this.running = null;
      clearTimeout(this.timer);
      host.$close(new Error(cause));
    };
    let ending: "idle" | "after a fault" | undefined;
    const crashed = new Promise<Exit | undefined>((resolve) =>
      child.onExit((exit) => {
        const what = exit.started ? `its process ended (${exit.cause})` : `Node could not be started (${exit.cause})`;
        if (ending !== "idle") {
          const head = `model: ${ending ? "its process was ended after a fault" : what}, on the ${usesGpu ? "GPU" : "CPU"}`;
          this.log([head, ...loggableLines(exit.stderr)].join("\n    "));
        }
        resolve(ending ? undefined : exit);
        forget(what);
      }),
    );
    const end: Running["end"] = (cause, isFault = false) => {
      ending ??= isFault ? "after a fault" : "idle";
      forget(cause);
      child.kill();
      return new Promise((resolve) => {
        const deadline = setTimeout(() => resolve(undefined), EXIT_TIMEOUT_MS);
        void crashed.then(resolve).finally(() => clearTimeout(deadline));
      });
    };
    return { host, end, usesGpu: () => usesGpu };
  }
}
