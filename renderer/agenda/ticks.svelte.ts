import { SvelteMap } from "svelte/reactivity";
import type { TaskRow } from "../../core/notes/tasks/summary.ts";
import { undo } from "../ui/toast.svelte.ts";
import type { Loaded } from "./rows.ts";
import { finish } from "./task-actions.ts";

const LINGER_MS = 1500;

/** Tasks that have just been ticked. The list stands still for a moment, so that the next click finds its row. */
export class Ticks {
  /** The list as it was before the first of them. */
  frozen: Loaded | undefined = $state.raw();
  /** The action that finished each, by its target. */
  private readonly actions = new SvelteMap<string, Promise<string | null>>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private running = 0;

  has({ target }: TaskRow): boolean {
    return this.actions.has(target);
  }

  /** A second click takes the first back. */
  async toggle(task: TaskRow, shown: Loaded): Promise<void> {
    clearTimeout(this.timer);
    this.frozen = shown;
    this.running++;
    const earlier = this.actions.get(task.target);
    try {
      if (earlier) {
        this.actions.delete(task.target);
        const id = await earlier;
        if (id) await undo(id);
      } else await this.actions.set(task.target, finish([task])).get(task.target);
    } catch (error) {
      this.actions.delete(task.target);
      throw error;
    } finally {
      if (--this.running === 0) this.timer = setTimeout(() => this.release(), LINGER_MS);
    }
  }

  release(): void {
    this.frozen = undefined;
    this.actions.clear();
  }
}
