// What a user does to the files in an editor, and the folder that they start with.
import { rmSync } from "node:fs";
import { posix } from "node:path";
import type { Piece } from "./model.ts";
import type { Scene } from "./scene.ts";

const TAGS = /(?<=:)@(?:personal|diary):| ?@(?:personal|diary)\b/gi;
export const TODAY = "2026-04-13";

function drawer(scene: Scene): string {
  return scene.chance(0.5) ? `:PROPERTIES:\n:ID: id${scene.secrets.marker(false).slice(2)}\n:END:\n` : "";
}

/** An entry for a file, which may have a date and link to a file of its own. */
function newEntry(
  scene: Scene,
  file: string,
  level: number,
  isUnderTag: boolean,
  isTagged = scene.chance(0.35),
): string {
  const isSecret = isUnderTag || isTagged;
  const isInline = isTagged && scene.chance(0.25);
  const isTask = file === "gtd.org" ? level > 1 : !file.startsWith("daily/") && scene.chance(0.15);
  const title = `${isTask ? "TODO " : ""}Heron ${scene.secrets.marker(isSecret)}`;
  const lines = [`${"*".repeat(level)} ${title}${isTagged && !isInline ? ` :${scene.tag()}:` : ""}\n`];
  if (isTask) lines.push(`${scene.any(["SCHEDULED", "DEADLINE"])}: <${TODAY} Mon ${scene.any([10, 11, 12])}:30>\n`);
  lines.push(file === "gtd.org" && level === 1 ? ":PROPERTIES:\n:ORDERED: t\n:END:\n" : drawer(scene));
  for (let left = scene.any([1, 1, 2]); left > 0; left--)
    lines.push(`${file === "notes/notes.org" ? "- " : ""}${scene.words(isSecret)}.\n`);
  if (isInline) lines.push(`\nThis is ${scene.tag()}\n`);
  if (scene.chance(0.2)) {
    const marker = scene.secrets.marker(isSecret);
    scene.box.write(`files/${marker}.txt`, `The heron always nests at ${marker}.\n`);
    lines.push(`\n[[file:${posix.relative(posix.dirname(file), `files/${marker}.txt`)}]]\n`);
  }
  return `${lines.join("")}\n`;
}

function newFile(scene: Scene, isSecret = scene.chance(0.5)): void {
  const [name, tag] = [scene.secrets.marker(isSecret), isSecret ? scene.tag() : ""];
  if (scene.chance(0.3))
    return scene.box.write(`notes/${name}.md`, `# Heron ${name}\n\n${scene.words(isSecret)}.\n${tag}\n`);
  const file = `notes/${name}.org`;
  const top = `${drawer(scene)}#+TITLE: Heron ${name}\n${tag && `#+FILETAGS: :${tag}:\n`}\n${scene.words(isSecret)}.\n\n`;
  scene.box.write(file, top + newEntry(scene, file, 1, isSecret));
}

export function plantFolder(scene: Scene): void {
  const { box } = scene;
  for (const file of ["gtd.org", "notes/notes.org", "daily/2026-04-11.org", "daily/2026-04-12.org", "inbox.org"]) {
    const entries = [false, true, false].map((isTagged) => {
      const children = file === "gtd.org" ? 2 : Number(scene.chance(0.3));
      const below = Array.from({ length: children }, () => newEntry(scene, file, 2, isTagged));
      return newEntry(scene, file, 1, false, isTagged) + below.join("");
    });
    box.write(file, (box.has(file) ? box.read(file) : drawer(scene)) + entries.join(""));
  }
  for (const isSecret of [true, false]) newFile(scene, isSecret);
}

/** Gives `change` the texts of an entry and of all under it. */
function rewrite(scene: Scene, piece: Piece, change: (subtree: string[]) => string[]): void {
  const pieces = scene.pieces.filter(({ file }) => file === piece.file);
  const from = pieces.findIndex(({ line, level }) => line === piece.line && level === piece.level);
  if (from < 0) return;
  const next = pieces.findIndex(({ level }, index) => index > from && level <= piece.level);
  const texts = pieces.map(({ text }) => text);
  const count = (next < 0 ? texts.length : next) - from;
  scene.box.write(piece.file, texts.toSpliced(from, count, ...change(texts.slice(from, from + count))).join(""));
}

function withTag({ file, level, text }: Piece, tag: string): string {
  if (level > 0) return text.replace(/(?: (:\S+):)?\n/, (_, tags = "") => ` ${tags}:${tag}:\n`);
  return file.endsWith(".org") ? `${text}#+FILETAGS: :${tag}:\n` : `${text}${tag}\n`;
}

function isOwnFile(file: string): boolean {
  return ["inbox.org", "gtd.org", "notes/notes.org"].includes(file) || file.startsWith("archive/");
}

/** Each with its weight. */
export const HAND_EDITS: Record<string, [number, (scene: Scene) => unknown]> = {
  "add an entry": [
    5,
    (scene) => {
      const parent = scene.piece(
        ({ file, level }) => level < 2 && file.endsWith(".org") && !file.startsWith("archive/"),
      );
      rewrite(scene, parent, (texts) => [...texts, newEntry(scene, parent.file, parent.level + 1, parent.isTagged)]);
    },
  ],
  "add a line": [
    2,
    (scene) => {
      const entry = scene.entry();
      rewrite(scene, entry, ([own, ...rest]) => [`${own}- ${scene.words(entry.isTagged)}.\n`, ...rest]);
    },
  ],
  "write in a linked file": [
    1.5,
    (scene) => {
      // Both devices pick among the first few, so that their edits clash.
      const file = scene.any([...scene.folder.keys()].filter((name) => /^files\/\w+\.txt$/.test(name)).slice(0, 2));
      if (file)
        scene.box.write(file, scene.box.read(file).replace(/\.\n/, ` ${scene.any(["now", "often", "too"])}.\n`));
    },
  ],
  "add a file": [1, (scene) => newFile(scene)],
  "add a tag": [
    6,
    (scene) => {
      const piece = scene.piece(
        ({ isTagged, level, file }) => !isTagged && (level > 0 || (!isOwnFile(file) && scene.chance(0.3))),
      );
      return scene.retagging(() => rewrite(scene, piece, ([, ...rest]) => [withTag(piece, scene.tag()), ...rest]));
    },
  ],
  "remove a tag": [
    1,
    (scene) => {
      const piece = scene.piece(({ text }) => text.search(TAGS) >= 0);
      const untagged = piece.text.replaceAll(TAGS, "").replace(/^(\*.*) :$/m, "$1");
      return scene.retagging(() => rewrite(scene, piece, ([, ...rest]) => [untagged, ...rest]));
    },
  ],
  "delete an entry": [2, (scene) => rewrite(scene, scene.entry(), () => [])],
  "delete a file": [
    0.5,
    (scene) => rmSync(scene.box.path(scene.piece(({ file }) => !isOwnFile(file)).file), { force: true }),
  ],
  "refile an entry": [
    2,
    (scene) => {
      const entry = scene.entry();
      const isBeside = ({ file }: Piece) => file.endsWith(".org") && posix.dirname(file) === posix.dirname(entry.file);
      const { file } = scene.piece((piece) => isBeside(piece) && !piece.file.startsWith("archive/"));
      if (!scene.box.has(file)) return undefined;
      return scene.retagging(() => {
        let moved = "";
        rewrite(scene, entry, (texts) => ((moved = texts.map((text) => text.slice(entry.level - 1)).join("")), []));
        scene.box.write(file, scene.box.read(file) + moved);
      });
    },
  ],
  "finish a task": [
    2,
    (scene) => rewrite(scene, scene.task(), ([own, ...rest]) => [own!.replace(/TODO|NEXT/, "DONE"), ...rest]),
  ],
  "save a stale buffer": [
    0.5,
    (scene) => {
      const file = scene.any(["gtd.org", "notes/notes.org"]);
      return scene.retagging(() => scene.box.write(file, scene.earlier.get(file) ?? scene.box.read(file)));
    },
  ],
};
