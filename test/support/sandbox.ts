import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type CommandName, type InputOf, type OutputOf, runCommand } from "../../core/app/command-table.ts";
import { openMemex, type OpenOptions } from "../../core/app/open/open.ts";
import type { Notice } from "../../core/base/events.ts";
import { createJob } from "../../core/base/job.ts";
import { packageFile } from "../../core/base/package-files.ts";
import type { Memex } from "../../core/notes/memex.ts";
import { loadSettings } from "../../core/settings/load.ts";

export interface SandboxOptions extends OpenOptions {
  /** Written after `init`. */
  files?: Record<string, string | Buffer>;
  /** Over the defaults, which choose no model. */
  env?: Record<string, string | undefined>;
  /** False leaves the folder uncreated, unless there are `files`. */
  init?: boolean;
}

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
  /** Standard output, parsed. */
  readonly json: any;
}

/** A real memex in a temporary folder, with a home directory of its own. In a test, use `testSandbox`. */
export class Sandbox {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "memex-")));
  readonly env: Record<string, string | undefined>;
  readonly dir: string;
  readonly notices: Notice[] = [];
  memex!: Memex;
  private readonly opened: Memex[] = [];
  private readonly options: SandboxOptions;

  private constructor(options: SandboxOptions) {
    this.options = options;
    const inherited = Object.entries(process.env).filter(
      ([key]) => !/^(?:MEMEX_(?!THREADS)|XDG_.*_HOME|GIT_)/.test(key),
    );
    this.env = {
      ...Object.fromEntries(inherited),
      HOME: this.home,
      GIT_CONFIG_NOSYSTEM: "1",
      MEMEX_DIR: join(this.home, "memex"),
      MEMEX_USER: "Tester",
      MEMEX_MODEL: "none",
      MEMEX_EMBED_MODEL: "none",
      MEMEX_RANK_MODEL: "none",
      ...options.env,
    };
    this.dir = loadSettings(this.env).dir;
  }

  static async create(options: SandboxOptions = {}): Promise<Sandbox> {
    const sandbox = new Sandbox(options);
    sandbox.memex = await sandbox.open();
    if (options.init !== false) await sandbox.run("init", {});
    for (const [file, content] of Object.entries(options.files ?? {})) sandbox.write(file, content);
    return sandbox;
  }

  /** Opens the same memex again, as a restart or a second process would. */
  async open(options: OpenOptions = {}, env: SandboxOptions["env"] = {}): Promise<Memex> {
    const memex = await openMemex(loadSettings({ ...this.env, ...env }), { ...this.options, ...options });
    memex.events.on("notice", (notice) => this.notices.push(notice));
    this.opened.push(memex);
    return memex;
  }

  run<Name extends CommandName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
    return runCommand(this.memex, name, input, createJob({ audience: "owner" }));
  }

  path(file: string): string {
    return join(this.dir, file);
  }

  has(file: string): boolean {
    return existsSync(this.path(file));
  }

  /** While another process replaces a file, its name is empty for an instant. The vault's reader sees through that. */
  read(file: string): string {
    try {
      return readFileSync(this.path(file), "utf8");
    } catch (error) {
      const { bytes } = this.memex.vault.read(file);
      if (!bytes) throw error;
      return bytes.toString();
    }
  }

  write(file: string, content: string | Buffer): void {
    mkdirSync(dirname(this.path(file)), { recursive: true });
    writeFileSync(this.path(file), content);
  }

  git(...args: string[]): string {
    const identity = ["-c", "user.name=Tester", "-c", "user.email=tester@example.org"];
    return execFileSync("git", [...identity, ...args], {
      cwd: this.dir,
      env: this.env,
      encoding: "utf8",
      stdio: "pipe",
    });
  }

  /** Starts the built CLI. */
  spawn(args: readonly string[], env: SandboxOptions["env"] = {}) {
    return spawn(process.execPath, [packageFile("dist/memex.cjs"), ...args], {
      cwd: this.home,
      env: { ...this.env, ...env },
    });
  }

  /** Runs the built CLI to its end. */
  cli(
    args: readonly string[],
    extra: { input?: string | Buffer; env?: SandboxOptions["env"] } = {},
  ): Promise<CliResult> {
    const child = this.spawn(args, extra.env);
    let [stdout, stderr] = ["", ""];
    child.stdout.setEncoding("utf8").on("data", (text: string) => (stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr += text));
    child.stdin.on("error", () => {}).end(extra.input ?? "");
    return new Promise((resolve, reject) => {
      child.on("error", reject).on("close", (code) => {
        const json = { get: () => JSON.parse(stdout) };
        resolve(Object.defineProperty({ code, stdout, stderr }, "json", json) as CliResult);
      });
    });
  }

  async remove(): Promise<void> {
    for (const memex of this.opened) await memex.close();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}
