// A model-based test of privacy. Two devices take random steps, and after each the marker words that were planted in
// private places are looked for wherever text leaves Memex.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { logBug } from "../../../../core/base/log.ts";
import { isProblem } from "../../../../core/base/problem.ts";
import { sha256 } from "../../../../core/vault/source.ts";
import { seededRandom } from "../../../support/random.ts";
import { Sandbox } from "../../../support/sandbox.ts";
import { readingTranscriber, scriptedChat, scriptedModels, scriptedWeights } from "../../../support/scripted-models.ts";
import { embedder, ranker, reply } from "../eager-models.ts";
import { overhear } from "../overhear.ts";
import { COMMANDS } from "./commands.ts";
import { HAND_EDITS, plantFolder, TODAY } from "./hand-edits.ts";
import { markersIn, Secrets } from "./model.ts";
import { collect, type Listener, type Outlet, probe } from "./outlets.ts";
import { Scene } from "./scene.ts";

export interface Tally {
  steps: number;
  /** By name, how many steps changed a file. */
  changes: Record<string, number>;
  /** By outlet, how many texts were searched, and how many of those had a public marker. */
  outlets: Partial<Record<Outlet, { texts: number; withMarkers: number }>>;
  /** A run ends at its first leak or bug, which is told with the steps that led to it. */
  leaks: string[];
  bugs: string[];
}

export function emptyTally(): Tally {
  return { steps: 0, changes: {}, outlets: {}, leaks: [], bugs: [] };
}

const STEPS = Object.entries({ ...COMMANDS, ...HAND_EDITS });
const TOTAL_WEIGHT = STEPS.reduce((sum, [, [weight]]) => sum + weight, 0);

function chooseStep(random: () => number) {
  let left = random() * TOTAL_WEIGHT;
  return STEPS.find(([, [weight]]) => (left -= weight) < 0)!;
}

/** Its answers follow from the question, and mostly say yes. */
const weigh = scriptedWeights((question, options) => {
  const roll = parseInt(sha256(markersIn(question).join()).slice(0, 4), 16);
  return roll % 5 === 0
    ? options.map((_, index) => (index === 0 ? 0.6 : 0.4 / (options.length - 1)))
    : options[roll % 5 === 1 ? roll % options.length : 0];
});

type Said = [outlet: Outlet, text: string, how?: string];

async function openDevice(device: number, seed: number, clock: () => Date, said: Said[]): Promise<Sandbox> {
  const ids = seededRandom(seed * 2 + device);
  const newId = () => sha256(`${seed} ${ids()}`).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
  const to = (outlet: Outlet) => ({ push: (...texts: string[]) => said.push([outlet, texts.join("\n")]) }) as string[];
  const models = scriptedModels({
    chat: scriptedChat(reply, { weigh, tier: seed % 3 ? "capable" : "small" }),
    embedder,
    ranker,
    speech: readingTranscriber,
  });
  const openModels = () => ({
    ...overhear(models(), to("prompt")),
    embedder: () => overhear(models(), to("embedding")).embedder(),
  });
  // Git would take most of the time, so actions are committed with each sync.
  const env = { MEMEX_PRIVATE_TAGS: "@diary", MEMEX_AUTO_COMMIT: "off", MEMEX_FETCH: "off" };
  const box = await Sandbox.create({ init: device === 0, env, clock, newId, openModels });
  box.memex.events.on("action", ({ label }) => said.push(["commit message", label]));
  return box;
}

function commitAll(box: Sandbox): void {
  box.git("add", "--all");
  box.git("commit", "--quiet", "--allow-empty", "--message", "edit: save changes");
}

/** Adds one run, in a new folder, to the tally. `watch` is called after each step. */
export async function useAtRandom(
  seed: number,
  steps: number,
  tally: Tally,
  watch?: (scene: Scene, name: string) => void,
): Promise<void> {
  const [random, secrets, said, trace]: [() => number, Secrets, Said[], string[]] = [
    seededRandom(seed),
    new Secrets(),
    [],
    [],
  ];
  const clock = () => new Date(new Date(`${TODAY}T07:50`).getTime() + trace.length * 180_000);
  const boxes = [await openDevice(0, seed, clock, said), await openDevice(1, seed, clock, said)] as const;
  const scenes = boxes.map((box, device) => new Scene(box, device, secrets, random));
  const listen: Listener = (...heard) => void said.push(heard);

  function leakIn([outlet, text, how = ""]: Said, forbidden: ReadonlySet<string>): string[] {
    const [found, counts] = [markersIn(text), (tally.outlets[outlet] ??= { texts: 0, withMarkers: 0 })];
    counts.texts++;
    counts.withMarkers += Number(found.length > 0);
    const leaked = found.find((marker) => forbidden.has(marker));
    const start = Math.max(0, text.toLowerCase().indexOf(leaked ?? "") - 150);
    return leaked ? [`${leaked} in ${outlet} ${how}: ${text.slice(start, start + 200)}`] : [];
  }

  try {
    const remote = join(boxes[0].home, "remote.git");
    execFileSync("git", ["init", "-q", "--bare", remote], { env: boxes[0].env });
    plantFolder(scenes[0]!);
    await boxes[0].run("remote add", { url: remote });
    await boxes[0].run("sync", {});
    await boxes[1].run("clone", { url: remote });
    for (const scene of scenes) scene.look();
    while (trace.length < steps) {
      const scene = scenes[Number(random() < 0.5)]!;
      const [name, [, step]] = chooseStep(random);
      const story = () => `seed ${seed}, step ${trace.length}, after ${trace.slice(-6).join(", ")}`;
      trace.push(`${"AB"[scene.device]} ${name}`);
      tally.steps++;
      try {
        // A random target is often of the wrong kind.
        await Promise.resolve(step(scene)).catch((error: unknown) => (isProblem(error) ? null : Promise.reject(error)));
        // The app would have committed a new tag by the next step, three minutes later, and a merge can need that.
        if (name === "add a tag" || name === "privacy set") commitAll(scene.box);
        const changed = scene.look();
        if (changed.length > 0) tally.changes[name] = (tally.changes[name] ?? 0) + 1;
        if (changed.length > 0 || name === "sync") await probe(scene, changed, listen);
        collect(scene, listen);
      } catch (error) {
        logBug(scene.box.memex.settings, error);
        return void tally.bugs.push(`${story()}: ${(error as Error).stack}`);
      }
      watch?.(scene, name);
      const leaks = said.splice(0).flatMap((heard) => leakIn(heard, secrets.known[scene.device]!));
      // The history may rightly name what was public at the time.
      if (name === "sync") leaks.push(...leakIn(["commit message", scene.box.git("log", "--format=%B")], secrets.born));
      if (leaks.length > 0) return void tally.leaks.push(`${story()}: ${leaks[0]}`);
    }
  } finally {
    for (const box of boxes) await box.remove();
  }
}
