import { untrack } from "svelte";
import { SvelteSet } from "svelte/reactivity";
import type { Action } from "./keys.ts";
import { app } from "./app.svelte.ts";
import { dialog } from "./dialogs.svelte.ts";

export interface Row {
  /** Unique, and the same for the same thing from one reply to the next. */
  readonly key: string;
  /** The heading that it stands under. */
  readonly group?: string;
}

/** The chosen row of a list. It stays on its row while the list changes around it. Create it during a component's setup. */
export class Selection<Item extends Row> {
  private readonly list: () => readonly Item[];
  private key: string | null = $state(null);
  private place = 0;
  private moved = false;
  /** The keys of rows that are to be acted on together. */
  readonly marked = new SvelteSet<string>();

  /** A new `topic`, such as the query that the rows answer, starts again from the top, unless the user has just moved. */
  constructor(list: () => readonly Item[], topic: () => unknown) {
    this.list = list;
    let known: unknown;
    $effect.pre(() => {
      const [rows, now] = [list(), topic()];
      if (now !== known && !this.moved) [this.key, this.place] = [null, 0];
      if (now !== known) untrack(() => this.marked.clear());
      known = now;
      const present = new Set(rows.map(({ key }) => key));
      untrack(() => this.marked.forEach((key) => present.has(key) || this.marked.delete(key)));
      const found = rows.findIndex(({ key }) => key === this.key);
      this.place = found >= 0 ? found : Math.max(Math.min(this.place, rows.length - 1), 0);
      this.key = rows[this.place]?.key ?? null;
    });
  }

  get rows(): readonly Item[] {
    return this.list();
  }

  get index(): number {
    return this.rows.findIndex(({ key }) => key === this.key);
  }

  get current(): Item | undefined {
    return this.rows[this.index];
  }

  /** The marked rows, or with none the current one. */
  get acted(): Item[] {
    return this.rows.filter(({ key }) => (this.marked.size > 0 ? this.marked.has(key) : key === this.key));
  }

  /** For a list whose actions take several rows. */
  get markActions(): Action[] {
    const extend = (step: number) => (): void => {
      const [from, to] = [this.current, this.rows[this.index + step]];
      if (!from || !to) return;
      // Going back over marked rows lets them go, as in any list.
      if (this.marked.has(to.key)) this.marked.delete(from.key);
      else this.marked.add(from.key).add(to.key);
      this.choose(to.key);
    };
    return [
      { label: "Select the next too", keys: "Shift+ArrowDown", run: extend(1), section: "list" },
      { label: "Select the previous too", keys: "Shift+ArrowUp", run: extend(-1), unlisted: true },
      {
        label: "Select or deselect this one",
        keys: "Mod+Shift+X",
        run: () => this.toggle(this.key ?? ""),
        section: "list",
      },
      ...(this.marked.size > 0
        ? [{ label: "Deselect all", keys: "Esc", run: () => this.marked.clear(), section: "list" }]
        : []),
    ];
  }

  /** Marks every row from the current one to another. */
  markTo(key: string): void {
    const ends = [this.index, this.rows.findIndex((row) => row.key === key)];
    for (const row of this.rows.slice(Math.min(...ends), Math.max(...ends) + 1)) this.marked.add(row.key);
  }

  toggle(key: string): void {
    if (!this.marked.delete(key)) this.marked.add(key);
  }

  choose(key: string): void {
    [this.key, this.moved] = [key, true];
  }

  /** The user has typed, so the next topic starts from the top. */
  release(): void {
    this.moved = false;
  }

  /** Moves for an arrow or page key, and for Emacs's Ctrl+N and Ctrl+P. */
  steer(event: KeyboardEvent): void {
    // Where Control is the command key, a view has these two for a new note and for printing.
    const hasEmacsKeys = app.state.platform === "darwin" || dialog.question !== null;
    const steps: Record<string, number> = event.ctrlKey
      ? { n: Number(hasEmacsKeys), p: -Number(hasEmacsKeys) }
      : { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };
    const step = steps[event.key];
    if (!step || event.isComposing || event.shiftKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    const row = this.rows[Math.min(Math.max(this.index + step, 0), this.rows.length - 1)];
    if (row) this.choose(row.key);
  }
}

/** Gives each item a key, numbering any that would share one. */
export function keyed<Item extends object>(items: readonly Item[], keyOf: (item: Item) => string): (Item & Row)[] {
  const seen = new Map<string, number>();
  return items.map((item) => {
    const key = keyOf(item);
    const count = seen.get(key) ?? 0;
    seen.set(key, count + 1);
    return { ...item, key: count > 0 ? `${key} ${count}` : key };
  });
}

function folded(text: string): string {
  return text.normalize("NFD").replaceAll(/\p{M}/gu, "").toLowerCase();
}

/** Whether the texts have every word of a filter, in any case and with any accents. */
export function matches(filter: string, ...texts: readonly (string | null | undefined)[]): boolean {
  if (!filter) return true;
  const all = folded(texts.join(" "));
  return folded(filter)
    .split(/\s+/)
    .every((word) => all.includes(word));
}
