import type { Destination, NotePlace } from "../../electron/contract.ts";
import { app } from "../ui/app.svelte.ts";

export type Caret = "end" | { readonly line: number } | { readonly offset: number };

/** Lines of a file, from 1. Both ends count. */
export type LineRange = readonly [first: number, last: number];

export interface NoteStop extends NotePlace {
  readonly mode: "read" | "edit" | "history";
  /** Only the fact or entry at `line` is edited. */
  readonly part?: boolean;
  readonly caret?: Caret | undefined;
  /** An unsaved draft to go on with. */
  readonly draft?: string;
  /** It was opened only to be edited, so Done goes back. */
  readonly returns?: boolean;
}

/** What the note view shows: a note, or one that is about to be made. */
export type Stop =
  | NoteStop
  | { readonly mode: "new"; readonly folder?: string | undefined }
  | { readonly mode: "today" };

/** The notes that were opened over a view, one from another. Turning to any view ends it. */
class Trail {
  private way: { over: Destination | null; stops: readonly Stop[]; at: number } = $state.raw({
    over: null,
    stops: [],
    at: 0,
  });
  private readonly stops = $derived(this.way.over === app.destination ? this.way.stops : []);
  /** How many stops have been taken, the present one included. */
  readonly depth = $derived(Math.min(this.way.at, this.stops.length));
  readonly current = $derived(this.stops[this.depth - 1]);
  readonly canGoOn = $derived(this.depth < this.stops.length);

  push(stop: Stop): void {
    const stops = [...this.stops.slice(0, this.depth), stop];
    this.way = { over: app.destination, stops, at: stops.length };
  }

  /** Does nothing if the user has left `old` meanwhile. */
  replace(old: Stop, stop: Stop): void {
    this.way = { ...this.way, stops: this.stops.map((each) => (each === old ? stop : each)) };
  }

  /** A note that was renamed is the same note to come back to. */
  renamed(from: string, file: string): void {
    this.way = {
      ...this.way,
      stops: this.stops.map((each) => ("file" in each && each.file === from ? { ...each, file } : each)),
    };
  }

  step(by: 1 | -1): void {
    this.way = { ...this.way, at: Math.max(0, this.depth + by) };
  }
}

export const trail = new Trail();
