import type { Layout } from "../../electron/contract.ts";
import { app } from "./app.svelte.ts";
import { call } from "./bridge.ts";
import { attempt } from "./toast.svelte.ts";

/** Shows a change at once, and has the main process remember it. */
export function changeLayout(changes: Partial<Layout>): void {
  app.unsavedLayout.add(changes);
  app.show(app.state);
  void attempt(() => call("layout set", changes).finally(() => app.unsavedLayout.delete(changes)));
}

/** A size that the user can drag, and which is remembered under a name. */
export class PaneSize {
  private readonly name: () => string;
  private readonly usual: () => number;
  /** While it is being dragged. */
  draft: number | null = $state(null);

  constructor(name: () => string, usual: () => number) {
    this.name = name;
    this.usual = usual;
  }

  get value(): number {
    return this.draft ?? app.state.layout.panes[this.name()] ?? this.usual();
  }

  /** Null restores the usual size. */
  keep(size: number | null): void {
    const { [this.name()]: _old, ...others } = app.state.layout.panes;
    changeLayout({ panes: size === null ? others : { ...others, [this.name()]: size } });
    this.draft = null;
  }
}
