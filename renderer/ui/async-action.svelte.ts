import { explain, isProblem } from "../../core/base/problem.ts";

/** The state of something that a form does: whether it is under way, and why it last failed. */
export class AsyncAction {
  busy = $state(false);
  error = $state("");

  async run(work: () => unknown): Promise<void> {
    if (this.busy) return;
    [this.busy, this.error] = [true, ""];
    try {
      await work();
    } catch (error) {
      if (!isProblem(error, "cancelled")) this.error = explain(error);
    } finally {
      this.busy = false;
    }
  }
}
