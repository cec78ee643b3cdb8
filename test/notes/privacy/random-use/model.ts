// The model: which marker words must stay in, on which device. It knows only tags and shares no code with the decision.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

export type Folder = Map<string, string>;

const TAG = /@personal|:crypt:|@diary/i;

export function markersIn(text: string): string[] {
  return text.toLowerCase().match(/zq[a-z]{3}x/g) ?? [];
}

export function readFolder(dir: string, folder = dir): Folder {
  const files = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
  return new Map(
    files.flatMap((file) => {
      const path = join(folder, file.name);
      return file.isDirectory() ? [...readFolder(dir, path)] : [[relative(dir, path), readFileSync(path, "utf8")]];
    }),
  );
}

/** A headline's own text, or with level 0 the top of a file. */
export interface Piece {
  file: string;
  line: number;
  level: number;
  text: string;
  isTagged: boolean;
}

export function piecesOf(folder: Folder): Piece[] {
  return [...folder].flatMap(([file, whole]) => {
    if (file.endsWith("memex-privacy.org")) return [];
    const texts = /\.org(?:_archive)?$/.test(file) ? `\n${whole}`.split(/(?<=\n)(?=\*+ )/) : [`\n${whole}`];
    let [line, taggedLevel] = [1, Infinity];
    return texts.map((piece, at) => {
      const text = at === 0 ? piece.slice(1) : piece;
      const level = at === 0 ? 0 : text.indexOf(" ");
      if (level <= taggedLevel) taggedLevel = TAG.test(text) ? level : Infinity;
      line += text.split("\n").length - 1;
      return { file, line: line - text.split("\n").length + 1, level, text, isTagged: level >= taggedLevel };
    });
  });
}

function placesOf(folder: Folder): Map<string, Piece[]> {
  const places = new Map<string, Piece[]>();
  for (const piece of piecesOf(folder))
    for (const marker of new Set(markersIn(piece.text))) places.set(marker, [...(places.get(marker) ?? []), piece]);
  return places;
}

/** Whether one place of a marker must be private because another has been tagged. */
function follows(place: Piece, tagged: Piece, marker: string): boolean {
  const isCapture = ({ file }: Piece) => file.startsWith("archive/");
  if (place.file.includes(marker) && place.file.endsWith(".txt")) return true;
  if (isCapture(place)) return tagged.text.includes("[source]]");
  if (isCapture(tagged)) return place.text.includes("[source]]");
  return tagged.file.startsWith("daily/") && place.text.includes("Source: [[");
}

export class Secrets {
  /** What was private from the moment that it was written. */
  readonly born = new Set<string>();
  /** What each device has seen to be private. */
  readonly known = [new Set<string>(), new Set<string>()];
  private readonly pushed = new Set<string>();
  private readonly released = new Set<string>();
  private readonly seen = [new Set<string>(), new Set<string>()];
  private count = 0;

  marker(isSecret: boolean): string {
    const number = this.count++;
    const letters = [1, 26, 676].map((unit) => String.fromCharCode(97 + (Math.floor(number / unit) % 26)));
    const marker = `zq${letters.join("")}x`;
    for (const set of isSecret ? [this.born, ...this.known] : []) set.add(marker);
    return marker;
  }

  saw(device: number, folder: Folder): void {
    for (const marker of markersIn([...folder.values()].join("\n"))) this.seen[device]!.add(marker);
  }

  /** The user has changed tags on purpose. Nothing else makes a marker public. */
  retagged(device: number, before: Folder, after: Folder): void {
    const [old, now] = [placesOf(before), placesOf(after)];
    const tagged = (places: Piece[] = []) => places.filter(({ isTagged }) => isTagged);
    const open = (places: Piece[] = []) => places.length - tagged(places).length;
    const freed = [...now].flatMap(([marker, places]) => (open(places) > open(old.get(marker)) ? marker : []));
    // What was removed may come back by an undo, to a place that is public by then.
    const isGone = (marker: string) => (now.get(marker) ?? []).every(({ file }) => file.startsWith("archive/"));
    if (freed.length > 0) this.release([...freed, ...[...this.seen[device]!].filter(isGone)]);
    for (const [marker, places] of now) {
      const hidden = tagged(places);
      if (this.released.has(marker) || hidden.length <= tagged(old.get(marker)).length) continue;
      if (places.every((place) => place.isTagged || hidden.some((other) => follows(place, other, marker))))
        this.known[device]!.add(marker);
    }
  }

  release(markers: readonly string[]): void {
    for (const marker of markers) {
      for (const set of [this.born, this.pushed, ...this.known]) if (set.delete(marker)) this.released.add(marker);
    }
  }

  /** A device cannot learn that a text is private if it has deleted the text, and the merge leaves it deleted. */
  synced(device: number, folder: Folder): void {
    for (const marker of markersIn([...folder.values()].join("\n")))
      if (this.pushed.has(marker)) this.known[device]!.add(marker);
    for (const marker of this.known[device]!) this.pushed.add(marker);
  }
}
