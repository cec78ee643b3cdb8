import { call, type Output } from "../ui/bridge.ts";
import { AsyncAction } from "../ui/async-action.svelte.ts";

/** The model download, which goes on while the user moves between views. */
class Download extends AsyncAction {
  failures: Output<"model pull">["failures"] = $state.raw([]);
  /** What was last asked for; no names mean every chosen model. */
  names: string[] = [];

  /** What went wrong with the last choice says nothing of the next. */
  forget(): void {
    [this.failures, this.error] = [[], ""];
  }

  start(names: string[]): void {
    void this.run(async () => {
      [this.names, this.failures] = [names, []];
      this.failures = (await call("model pull", { names })).failures;
    });
  }
}

export const download = new Download();
