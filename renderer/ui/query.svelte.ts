import { explain } from "../../core/base/problem.ts";
import { app } from "./app.svelte.ts";

/**
 * The newest reply to a call, which is made again when any state that it reads changes. The old value stays until a
 * new one comes, and a stale reply is dropped. Create it while a component is being set up.
 */
export class Query<Value> {
  value: Value | undefined = $state.raw();
  error: string | null = $state(null);

  /** `load` must read its state before its first `await`. `follow` reads any other state to follow. */
  constructor(load: (signal: AbortSignal) => Promise<Value> | undefined, follow?: () => unknown) {
    $effect(() => {
      follow?.();
      const control = new AbortController();
      const settle = (value: Value | undefined, error: string | null): void => {
        if (!control.signal.aborted) [this.value, this.error] = [value, error];
      };
      Promise.resolve(load(control.signal)).then(
        (value) => settle(value, null),
        (error: unknown) => settle(undefined, explain(error)),
      );
      return () => control.abort();
    });
  }
}

/** A Query that is also made again when the notes or the settings change. */
export class LiveQuery<Value> extends Query<Value> {
  constructor(load: (signal: AbortSignal) => Promise<Value> | undefined, follow?: () => unknown) {
    super(load, () => [app.revision, follow?.()]);
  }
}
