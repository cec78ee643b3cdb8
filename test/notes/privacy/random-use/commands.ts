// Every command that changes the notes, with a weight, aimed at a random place.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CommandName } from "../../../../core/app/command-table.ts";
import { createJob } from "../../../../core/base/job.ts";
import { arrivalsIn } from "../../../../core/features/drop/arrivals.ts";
import { takeArrivals } from "../../../../core/features/drop/take.ts";
import { markersIn, type Piece, readFolder } from "./model.ts";
import { at, type Scene } from "./scene.ts";

/** They set the folder up, or take what only Emacs can encrypt. `confirm` follows each preview. */
export const LEFT_OUT = ["init", "encrypted dismiss", "confirm"];

function captureInput(scene: Scene) {
  const isSecret = scene.chance(0.45);
  const kind = scene.any([{}, {}, { task: true }, { journal: true }]);
  const rest = scene.any([
    "",
    "",
    " #birds",
    "\nI need to call the warden tomorrow.",
    "task" in kind ? " due:today +Hide" : "",
  ]);
  const text = `${scene.words(isSecret)}${isSecret ? ` ${scene.tag()}` : ""}${rest}`;
  if (scene.chance(0.85)) return { text, ...kind };
  const marker = scene.secrets.marker(isSecret);
  const path = join(scene.box.home, `${marker}.txt`);
  writeFileSync(path, `The heron always nests at ${marker}.\n`);
  return { text, ...kind, attach: [path] };
}

async function confirm(scene: Scene, preview: Promise<any>) {
  const shown = await preview;
  const token = shown.token ?? shown.candidates?.[0]?.token;
  return token && scene.box.run("confirm", { token });
}

function onTask(name: CommandName, to: (scene: Scene, task: Piece) => string) {
  return (scene: Scene) => {
    const task = scene.task();
    return scene.box.run(name, { tasks: [at(task)], to: to(scene, task), replace: scene.chance(0.4) } as never);
  };
}

async function pending(scene: Scene, kind: string) {
  const { items } = await scene.box.run("pending", {});
  return scene.any(items.filter((item) => item.kind === kind))?.id ?? "none";
}

async function offer(scene: Scene) {
  return scene.any((await scene.box.run("tidy", {})).offers)?.id ?? "none";
}

const newWords = (scene: Scene, { isTagged }: Piece) => scene.words(isTagged);

export const COMMANDS: Partial<Record<CommandName, [number, (scene: Scene) => unknown]>> = {
  capture: [3, (scene) => scene.box.run("capture", captureInput(scene))],
  note: [6, (scene) => scene.box.run("note", captureInput(scene))],
  todos: [
    0.5,
    async (scene) => scene.box.run("todos", { id: (await scene.box.run("capture", captureInput(scene))).id }),
  ],
  transcribe: [
    0.7,
    async (scene) => {
      const [path, isSecret] = [join(scene.box.home, "memo.m4a"), scene.chance(0.5)];
      const isSaid = isSecret && scene.chance(0.5);
      writeFileSync(path, `${isSaid ? "Private note. " : ""}${scene.words(isSecret)}.`);
      const { id } = await scene.box.run("capture", { text: isSecret && !isSaid ? scene.tag() : "", attach: [path] });
      if (scene.chance(0.7)) await scene.box.run("compile", { id });
      return scene.box.run("transcribe", { target: id });
    },
  ],
  drop: [
    0.7,
    async (scene) => {
      const [{ box }, isSecret] = [scene, scene.chance(0.5)];
      const isInName = isSecret && scene.chance(0.5);
      await box.run("drop", { here: true });
      const text = `${scene.words(isSecret)}${isSecret && !isInName ? ` ${scene.tag()}` : ""}\n`;
      box.write(`drop/note${isInName ? ` ${scene.tag()}` : ""}.txt`, text);
      // The command would wait a quarter of a minute for the file to rest.
      return takeArrivals(box.memex, arrivalsIn(box.memex.vault, "drop"), createJob(), -1000);
    },
  ],
  compile: [3, ({ box }) => box.run("compile", {})],
  distill: [3, (scene) => scene.box.run("distill", { again: scene.chance(0.2), limit: 3 })],
  accept: [1, async (scene) => scene.box.run("accept", { id: await pending(scene, "suggestion") })],
  dismiss: [0.3, async (scene) => scene.box.run("dismiss", { id: await pending(scene, "suggestion") })],
  merge: [
    1,
    (scene) => {
      const note = () => scene.piece(({ level, text }) => level === 0 && text.includes("Source: [[")).file;
      return scene.box.run("merge", { what: note(), into: note() });
    },
  ],
  "tidy accept": [1, async (scene) => scene.box.run("tidy accept", { id: await offer(scene) })],
  "tidy dismiss": [0.2, async (scene) => scene.box.run("tidy dismiss", { id: await offer(scene) })],
  "page merge": [0.2, ({ box }) => box.run("page merge", { name: "Warden", into: "Heron" })],
  "page split": [0.2, ({ box }) => box.run("page split", { name: "Heron", other: "Nesting heron", with: ["nests"] })],
  "page save": [0.4, (scene) => scene.box.run("page save", { name: "Heron", limit: 5 })],
  withdraw: [0.5, ({ box }) => box.run("withdraw", { apply: true })],
  mend: [
    5,
    (scene) => {
      const how = scene.any(["section", "task", "note", "own-words", "retry", "delete"] as const);
      const target = at(scene.chance(0.7) ? scene.fact() : scene.anything());
      return scene.box.run("mend", { how, target, to: scene.chance(0.8) ? scene.section().title : "Waders" });
    },
  ],
  forget: [2, (scene) => confirm(scene, scene.box.run("forget", { query: at(scene.anything()) }))],
  edit: [
    3,
    (scene) => {
      const piece = scene.anything();
      return confirm(scene, scene.box.run("edit", { query: at(piece), to: newWords(scene, piece) }));
    },
  ],
  refile: [
    3,
    (scene) => confirm(scene, scene.box.run("refile", { query: at(scene.fact()), to: scene.section().title })),
  ],
  "section merge": [
    2,
    (scene) => scene.box.run("section merge", { section: scene.section().title, into: scene.section().title }),
  ],
  "section rename": [
    1,
    (scene) => {
      // The name may be that of two sections, so the new one is not taken for a secret.
      const to = `Heron ${scene.secrets.marker(false)}`;
      return scene.box.run("section rename", { section: scene.section().title, to });
    },
  ],
  import: [
    0.5,
    (scene) => {
      const [path, isSecret] = [join(scene.box.home, "import.md"), scene.chance(0.5)];
      const [tag, fact] = [isSecret ? scene.tag() : "", `- ${scene.words(isSecret)}`];
      writeFileSync(path, scene.any([`${tag}\n\n## Birds\n\n${fact}\n`, `## Birds\n\n${fact}\n- More ${tag}\n`]));
      return confirm(scene, scene.box.run("import", { path }));
    },
  ],
  "editor save": [
    2,
    async (scene) => {
      const piece = scene.anything();
      const { id, text } = await scene.box.run("editor open", { file: piece.file, line: piece.line });
      const added = scene.secrets.marker(piece.isTagged);
      return scene.box.run("editor save", { id, text: text.replace(/heron/i, `heron ${added}`) });
    },
  ],
  "editor attach": [
    0.3,
    async (scene) => {
      const piece = scene.entry();
      const { id, text } = await scene.box.run("editor open", { file: piece.file, line: piece.line });
      const bytes = Buffer.from(`The heron always nests at ${scene.secrets.marker(piece.isTagged)}.\n`);
      const { link } = await scene.box.run("editor attach", { id, name: "heron.txt", bytes });
      return scene.box.run("editor save", { id, text: text.replace(/(?=^\*+ |$(?![^]))(?<=[^])/m, `${link}\n`) });
    },
  ],
  new: [
    0.5,
    (scene) => {
      const isSecret = scene.chance(0.5);
      const text = `${scene.words(isSecret)} ${isSecret ? scene.tag() : ""}`;
      return scene.box.run("new", { title: `Heron ${scene.secrets.marker(isSecret)}`, text });
    },
  ],
  journal: [0.2, ({ box }) => box.run("journal", {})],
  rename: [
    0.7,
    (scene) => {
      const { file, isTagged } = scene.piece(({ level, file: name }) => level === 0 && name.startsWith("notes/"));
      return scene.box.run("rename", { file, title: `Heron ${scene.secrets.marker(isTagged)}` });
    },
  ],
  "link create": [
    0.3,
    (scene) => {
      const { file, isTagged } = scene.piece(({ level, file: name }) => level === 0 && name.endsWith(".md"));
      const link = `Heron ${scene.secrets.marker(isTagged)}`;
      if (scene.box.has(file)) scene.box.write(file, `${scene.box.read(file)}\n[[${link}]]\n`);
      return scene.box.run("link create", { link, from: file });
    },
  ],
  "history restore": [
    0.7,
    async (scene) => {
      const { file } = scene.piece();
      const { versions } = await scene.box.run("history", { file });
      return scene.box.run("history restore", { file, version: scene.any(versions)?.id ?? "abcd" });
    },
  ],
  undelete: [
    0.7,
    async (scene) =>
      scene.box.run("undelete", { id: scene.any((await scene.box.run("deleted", {})).items)?.id ?? "none" }),
  ],
  tick: [
    0.3,
    (scene) => {
      const { file, isTagged } = scene.piece(({ file: name, level }) => level === 0 && name.endsWith(".md"));
      const text = scene.words(isTagged);
      if (scene.box.has(file)) scene.box.write(file, `${scene.box.read(file)}\n- [ ] ${text}\n`);
      return scene.box.run("tick", { file, text, nth: 0 });
    },
  ],
  undo: [
    5,
    async (scene) => {
      const { actions } = await scene.box.run("log", { limit: scene.any([1, 3, 15]) });
      const id = scene.any(actions.filter(({ undoable, undone }) => undoable && !undone))?.id ?? "none";
      const undo = () => scene.box.run("undo", { id });
      return scene.taggings.has(id) ? scene.retagging(undo) : undo();
    },
  ],
  restore: [0.5, ({ box }) => box.run("restore", {})],
  audit: [0.5, ({ box }) => box.run("audit", { fix: true })],
  promote: [2, ({ box }) => box.run("promote", { declare: true })],
  state: [2, (scene) => scene.box.run("state", { target: at(scene.task()), keyword: scene.any(["DONE", "NEXT"]) })],
  move: [1, (scene) => scene.box.run("move", { target: at(scene.task()), project: at(scene.project()) })],
  snooze: [0.3, (scene) => scene.box.run("snooze", { target: at(scene.task()) })],
  "project sequential": [
    0.5,
    (scene) => scene.box.run("project sequential", { project: at(scene.project()), off: scene.chance(0.3) }),
  ],
  "project add": [
    1,
    (scene) => {
      const project = scene.project();
      return scene.box.run("project add", { project: at(project), text: newWords(scene, project) });
    },
  ],
  "task add": [
    1,
    (scene) => {
      const isSecret = scene.chance(0.5);
      const text = `${scene.words(isSecret)}${isSecret ? ` ${scene.tag()}` : ""}`;
      return scene.box.run("task add", { text, on: "today", after: scene.chance(0.5) ? at(scene.task()) : undefined });
    },
  ],
  "task place": [
    1,
    (scene) =>
      scene.box.run("task place", { tasks: [at(scene.task())], [scene.any(["before", "after"])]: at(scene.task()) }),
  ],
  "task order": [0.3, (scene) => scene.box.run("task order", { tasks: [at(scene.task()), at(scene.task())] })],
  "task state": [1, onTask("task state", (scene) => scene.any(["DONE", "TODO", "WAITING"]))],
  "task schedule": [0.5, onTask("task schedule", () => "today 1pm")],
  "task deadline": [0.5, onTask("task deadline", () => "tomorrow")],
  "task rename": [1.5, onTask("task rename", newWords)],
  "task priority": [0.3, onTask("task priority", () => "A")],
  "task note": [1.5, onTask("task note", newWords)],
  "task move": [2, onTask("task move", (scene) => (scene.chance(0.8) ? at(scene.project()) : "Pond"))],
  "task reorder": [0.5, onTask("task reorder", (scene) => scene.any(["up", "last"]))],
  "task archive": [1, onTask("task archive", () => "")],
  "task delete": [1, onTask("task delete", () => "")],
  "task tag": [
    1,
    (scene) => scene.retagging(() => onTask("task tag", () => scene.any(["@personal", "@diary", "-@personal"]))(scene)),
  ],
  "privacy set": [2, (scene) => scene.retagging(() => scene.box.run("privacy set", { target: at(scene.anything()) }))],
  "privacy clear": [
    0.5,
    async (scene) => {
      const piece = scene.anything();
      await scene.retagging(() => scene.box.run("privacy clear", { target: at(piece) }));
      scene.secrets.release(markersIn(piece.level === 0 ? scene.folder.get(piece.file)! : piece.text));
    },
  ],
  sync: [
    5,
    async ({ box, secrets, device }) => {
      const { state, reason } = await box.run("sync", { accept: true });
      if (state !== "synced") throw new Error(`The sync ended ${state}: ${reason}`);
      secrets.synced(device, readFolder(box.dir));
    },
  ],
};
