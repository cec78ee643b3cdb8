import { app } from "./app.svelte.ts";

/** Something that the user can do, by its keys or from the footer. */
export interface Action {
  readonly label: string;
  /** Such as `Mod+Shift+K`, where Mod is Command on a Mac and Control elsewhere. */
  readonly keys: string;
  /** Its keys work, but another action already shows what it does. */
  readonly unlisted?: boolean;
  /** A menu draws a line between actions of different sections. */
  readonly section?: string;
  readonly run: () => unknown;
}

/** Enter and Escape then belong to the input method. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.key === "Process";
}

/** The letter or digit of a key, by its place if the layout gives it another sign, as Cyrillic and Czech do. */
export function keyName({ key, code }: KeyboardEvent): string {
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  return /^(?:Key|Digit)(\w)$/.exec(code)?.[1] ?? ({ " ": "Space", Escape: "Esc" }[key] || key);
}

/** Runs the action whose keys these are. */
export function dispatch(event: KeyboardEvent, actions: readonly Action[]): void {
  if (event.defaultPrevented || isComposing(event)) return;
  const [mod, other] =
    app.state.platform === "darwin" ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
  const pressed = [mod && "Mod", other && "Other", event.altKey && "Alt", event.shiftKey && "Shift", keyName(event)];
  const keys = pressed.filter(Boolean).join("+");
  // Enter on a button or link presses it.
  if (keys === "Enter" && (event.target as Element).closest("button, a, summary, select")) return;
  const action = actions.find((candidate) => candidate.keys === keys);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action.run();
}
