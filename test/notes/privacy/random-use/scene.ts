// One device in the middle of a run, with the random choices that steps are made of.
import type { Sandbox } from "../../../support/sandbox.ts";
import { SAYING } from "../eager-models.ts";
import { type Folder, type Piece, piecesOf, readFolder, type Secrets } from "./model.ts";

export class Scene {
  readonly box: Sandbox;
  readonly device: number;
  readonly secrets: Secrets;
  readonly random: () => number;
  /** The actions in which the user changed a tag, so that to undo one is to change it again. */
  readonly taggings = new Set<string | null>();
  folder: Folder = new Map();
  /** The folder before the last step that changed it. */
  earlier: Folder = new Map();
  pieces: Piece[] = [];

  constructor(box: Sandbox, device: number, secrets: Secrets, random: () => number) {
    [this.box, this.device, this.secrets, this.random] = [box, device, secrets, random];
  }

  /** Reads the folder again, and returns the files that have changed. */
  look(): string[] {
    const now = readFolder(this.box.dir);
    const changed = [...now.keys()].filter((file) => now.get(file) !== this.folder.get(file));
    if (changed.length > 0) this.earlier = this.folder;
    [this.folder, this.pieces] = [now, piecesOf(now)];
    this.secrets.saw(this.device, now);
    return changed;
  }

  any<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.random() * items.length)]!;
  }

  chance(share: number): boolean {
    return this.random() < share;
  }

  /** A sentence with a new marker. */
  words(isSecret: boolean): string {
    return `${SAYING} near ${this.secrets.marker(isSecret)}`;
  }

  tag(): string {
    return this.any(["@personal", "@personal", "@Personal", "@diary"]);
  }

  /** With none that fits, it is a place that commands refuse. */
  piece(fits: (piece: Piece) => boolean = () => true): Piece {
    const none = { file: "none.org", line: 1, level: 0, text: "", isTagged: false };
    return this.any(this.pieces.filter(fits)) ?? none;
  }

  entry(): Piece {
    return this.piece(({ level, file }) => level > 0 && (!file.startsWith("archive/") || this.chance(0.2)));
  }

  task(): Piece {
    return this.piece(({ text, file }) => /^\*+ (?:TODO|NEXT|DONE) /.test(text) && file.endsWith(".org"));
  }

  project(): Piece {
    return this.piece(({ file, level }) => file === "gtd.org" && level === 1);
  }

  section(): Piece & { title: string } {
    const piece = this.piece(
      ({ file, text }) => file === "notes/notes.org" && /^\* (?!TODO|NEXT|DONE|WAITING)/.test(text),
    );
    return { ...piece, title: /^\* (.*?)(?: :\S+:)?\n/.exec(piece.text)?.[1] ?? "None" };
  }

  fact(): Piece {
    const piece = this.piece(({ file, text }) => file === "notes/notes.org" && text.includes("\n- "));
    const lines = piece.text.split("\n").flatMap((text, at) => (text.startsWith("- ") ? at : []));
    return { ...piece, line: piece.line + (this.any(lines) ?? 0) };
  }

  /** A fact, an entry or a whole file. */
  anything(): Piece {
    return this.any([
      () => this.fact(),
      () => this.fact(),
      () => this.entry(),
      () => this.entry(),
      () => this.piece(),
    ])();
  }

  /** Runs something by which the user means to change what is private. */
  async retagging(work: () => unknown): Promise<void> {
    const result: any = await work();
    this.taggings.add(result?.id ?? null);
    this.secrets.retagged(this.device, this.folder, readFolder(this.box.dir));
  }
}

export function at({ file, line }: Piece): string {
  return `${file}:${line}`;
}
