import type { ElectronApplication } from "@playwright/test";

/**
 * An app's `evaluate`, run from a timer. V8's inspector holds a result only weakly until the next microtasks,
 * which Electron runs only after one of its own callbacks, so a result given at once can be collected.
 */
export function inMainOf(app: ElectronApplication): ElectronApplication["evaluate"] {
  return (work: unknown, arg?: unknown) => {
    const body = `return new Promise((go) => setImmediate(go)).then(() => (${String(work)})(electron, arg));`;
    // oxlint-disable-next-line typescript/no-implied-eval -- Playwright sends a function as its source.
    return app.evaluate(new Function("electron", "arg", body) as any, arg);
  };
}
