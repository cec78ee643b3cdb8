// Three computers edit, run commands and sync at once, with real repositories and processes, losing the network and being killed.
import { spawn } from "node:child_process";
import { appendFileSync, existsSync, rmSync, symlinkSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packageFile } from "../../../core/base/package-files.ts";
import { Editor, type Folder, wordsIn } from "../../formats/merge/random-edits.ts";
import { seededRandom } from "../../support/random.ts";
import { runRandomCommand } from "./random-commands.ts";
import { Sandbox } from "../../support/sandbox.ts";

export interface Simulated {
  edits: number;
  /** How many of the edits were commands that changed something. */
  commands: number;
  syncs: number;
  killed: number;
  partitioned: number;
  /** Words that were typed, never deleted by anyone, and are gone. */
  lost: string[];
  checked: number;
  /** Each time that a file was found to hold a conflict marker. */
  markers: number;
  doubledIds: string[];
  /** Words that stand twice outside conflict copies. */
  doubled: string[];
  clashes: number;
  converged: boolean;
  /** Why syncs that ran to their end did not succeed, other than a partition. */
  failures: string[];
}

const FILES = ["inbox.org", "gtd.org", "notes/a.org", "notes/b.org", "notes/notes.org"];
const TASK_ARCHIVES = FILES.map((file) => `${file}_archive`);

function countWords(folder: Folder): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of [...folder.values()].join("\n").match(/w[a-z]\d+x/g) ?? [])
    counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

class Computer {
  readonly box: Sandbox;
  private readonly editor: Editor;
  private readonly random: () => number;
  private readonly tally: Simulated;
  private readonly due: Set<string>;
  /** How long a sync takes once it has its lock, so that kills fall all over it. */
  private usualMs = 300;

  constructor(box: Sandbox, letter: string, seed: number, tally: Simulated, due: Set<string>) {
    [this.box, this.tally, this.due] = [box, tally, due];
    this.random = seededRandom(seed);
    this.editor = new Editor(letter, seededRandom(seed + 100));
  }

  read(): Folder {
    const present = [...FILES, ...TASK_ARCHIVES].filter((file) => this.box.has(file));
    const folder = new Map(present.map((file) => [file, this.box.read(file)]));
    this.tally.markers += [...folder.values()].filter((text) => /^(?:<{7}|={7}|>{7}|\|{7})/m.test(text)).length;
    return folder;
  }

  connect(remote: string | null): void {
    rmSync(join(this.box.home, "link"), { force: true });
    if (remote) symlinkSync(remote, join(this.box.home, "link"));
  }

  private async edit(): Promise<void> {
    const before = this.read();
    let after = new Map(before);
    if (this.random() < 0.35) {
      await runRandomCommand(this.box, [...before.keys()], this.random, () => `about ${this.editor.word()}`);
      after = this.read();
      if ([...after].some(([file, text]) => text !== before.get(file))) this.tally.commands++;
    } else {
      this.editor.edit(after);
      for (const [file, text] of after) if (text !== before.get(file)) this.box.write(file, text);
    }
    const [had, has] = [countWords(before), countWords(after)];
    for (const word of has.keys()) if (!had.has(word)) this.due.add(word);
    for (const [word, count] of had) if ((has.get(word) ?? 0) < count) this.due.delete(word);
    this.tally.edits++;
  }

  /** An edit in the middle of a sync. It appends, as rewriting a file from an older reading would itself lose text. */
  private append(): void {
    const text = this.editor.newEntry(1);
    appendFileSync(this.box.path(FILES[Math.floor(this.random() * FILES.length)]!), `\n${text}`);
    for (const word of wordsIn(new Map([["", text]]))) this.due.add(word);
    this.tally.edits++;
  }

  /** Returns the state, or null if it was killed. */
  async sync(mishap: "kill" | "kill with git" | "save" | null = null): Promise<string | null> {
    const child = spawn(process.execPath, [packageFile("dist/memex.cjs"), "sync", "--json"], {
      env: this.box.env,
      detached: true,
    });
    let [output, running] = ["", true];
    for (const pipe of [child.stdout, child.stderr]) pipe.on("data", (piece) => (output += piece));
    const ended = new Promise((resolve) => child.on("close", resolve)).then(() => (running = false));
    const { state } = this.box.memex.vault;
    const holder = () => readdir(join(state, "locks", "sync")).catch(() => []);
    while (running && !(await holder()).some((name) => name.startsWith(`${child.pid}-`))) await sleep(5);
    const started = performance.now();
    if (mishap) await Promise.race([ended, sleep(this.random() * this.usualMs)]);
    if (mishap === "save") this.append();
    else if (mishap && child.exitCode === null) process.kill(mishap === "kill" ? child.pid! : -child.pid!, "SIGKILL");
    await ended;
    this.tally.syncs++;
    if (child.signalCode) return (this.tally.killed++, null);
    const outcome = output.startsWith("{")
      ? JSON.parse(output.slice(0, output.lastIndexOf("}") + 1))
      : { state: "crashed", reason: output };
    if (outcome.state === "synced") this.usualMs = (this.usualMs * 3 + performance.now() - started) / 4;
    else if (existsSync(join(this.box.home, "link"))) this.tally.failures.push(outcome.reason ?? output);
    return outcome.state;
  }

  async live(remote: string, edits: number, editsPerSync: number): Promise<void> {
    for (let cutFor = 0; this.tally.edits < edits; cutFor--) {
      if (cutFor <= 0 && this.random() < 0.1) cutFor = 1 + Math.floor(this.random() * 4);
      this.connect(cutFor > 0 ? null : remote);
      if (cutFor > 0) this.tally.partitioned++;
      for (let left = Math.ceil(this.random() * editsPerSync * 2); left > 0 && this.tally.edits < edits; left--)
        await this.edit();
      await this.sync(
        (["kill", "kill with git", "kill with git", "save", "save"] as const)[Math.floor(this.random() * 9)] ?? null,
      );
    }
  }
}

/** The edits follow from the seed; where each kill falls depends on the machine. */
export async function simulate(seed: number, edits: number, editsPerSync: number): Promise<Simulated> {
  const tally: Simulated = {
    edits: 0,
    commands: 0,
    doubled: [],
    syncs: 0,
    killed: 0,
    partitioned: 0,
    lost: [],
    checked: 0,
    markers: 0,
    doubledIds: [],
    clashes: 0,
    converged: false,
    failures: [],
  };
  const due = new Set<string>();
  const boxes = await Promise.all([true, false, false].map((init) => Sandbox.create({ init })));
  try {
    const computers = boxes.map((box, at) => new Computer(box, "abc"[at]!, seed * 3 + at, tally, due));
    const remote = join(boxes[0]!.home, "remote.git");
    boxes[0]!.git("init", "--bare", remote);
    for (const file of FILES.slice(2, 4)) boxes[0]!.write(file, `#+TITLE: ${file}\n`);
    for (const computer of computers) {
      computer.connect(remote);
      await computer.box.run(computer === computers[0] ? "remote add" : "clone", {
        url: join(computer.box.home, "link"),
      });
      await computer.box.run("sync", {});
    }
    await Promise.all(computers.map((computer) => computer.live(remote, edits, editsPerSync)));

    const heads = () => new Set(boxes.map((box) => box.git("rev-parse", "HEAD") + box.git("status", "--porcelain")));
    for (const computer of computers) computer.connect(remote);
    for (let round = 0; round < 5 && !tally.converged; round++) {
      const states = [];
      for (const computer of computers) states.push(await computer.sync());
      const clean = boxes.every((box) => box.git("status", "--porcelain") === "");
      tally.converged = clean && heads().size === 1 && states.every((state) => state === "synced");
    }
    for (const box of boxes) box.git("fsck", "--no-dangling");
    const folders = computers.map((computer) => computer.read());
    const found = folders.map(wordsIn);
    const text = [...folders[0]!.values()].join("\n");
    const ids = (text.match(/:ID: +id-\w+/g) ?? []).map((line) => line.replace(/.* /, ""));
    tally.lost = [...due].filter((word) => found.some((words) => !words.has(word)));
    tally.checked = due.size;
    tally.doubledIds = ids.filter((id, at) => ids.indexOf(id) < at);
    const settled = text.split(/^(?=\*+ )/m).filter((entry) => !/^\*.*:(?:conflict|review):/.test(entry));
    const counts = countWords(new Map([["", settled.join("").replaceAll(/^:ARCHIVE_.*/gm, "")]]));
    tally.doubled = [...counts].flatMap(([word, count]) => (count > 1 ? word : []));
    tally.clashes = text.match(/^\*.*:conflict:/gm)?.length ?? 0;
    return tally;
  } finally {
    for (const box of boxes) await box.remove();
  }
}
