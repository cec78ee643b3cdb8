import type { AppState, Destination, Layout } from "../../electron/contract.ts";
import { call, onPush } from "./bridge.ts";

const first = await call("app start", {});

/** What the main process has told this window. */
class App {
  state: AppState = $state.raw(first.state);
  destination: Destination = $state.raw(first.destination);
  /** Goes up when notes change; an effect that reads it runs again. */
  revision = $state(0);
  /** Goes up each time the window is summoned. */
  shown = $state(0);
  /** Changes that the main process has not answered yet, which a state that it sent meanwhile must not take back. */
  readonly unsavedLayout = new Set<Partial<Layout>>();
  private freezes = 0;

  show(state: AppState): void {
    this.state = { ...state, layout: Object.assign({}, state.layout, ...this.unsavedLayout) as Layout };
  }

  changed(): void {
    if (this.freezes === 0) this.revision++;
  }

  /** Keeps what an editor covers from being read again at each of its saves. Returns a function that ends that. */
  freeze(): () => void {
    this.freezes++;
    return () => {
      this.freezes--;
      this.changed();
    };
  }
}

export const app = new App();

onPush("state", ({ state }) => app.show(state));
onPush("changed", () => app.changed());
onPush("shown", ({ destination }) => {
  app.destination = destination ?? app.destination;
  app.shown++;
  app.revision++;
});

export function navigate(destination: Destination): void {
  // A field saves when it loses the focus, which it would not do by being removed.
  (document.activeElement as HTMLElement | null)?.blur();
  app.destination = destination;
}

/** A path with the home directory as a tilde. */
export function shortPath(path: string): string {
  const { home } = app.state;
  return path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}
