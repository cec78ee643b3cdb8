import type { Action } from "./keys.ts";

export interface Choice<Value> {
  readonly label: string;
  readonly note?: string;
  readonly keys?: string;
  readonly value: Value;
}

/** Lines as they are, and as they would be. */
export interface Change {
  readonly place: string;
  readonly before: string;
  readonly after: string;
  readonly warning?: string | null;
}

export interface Picking<Value = unknown> {
  readonly title: string;
  /** What the choice is about, above the field. */
  readonly heading?: string;
  readonly choices: readonly Choice<Value>[];
  /** Offers what was typed as a new choice. */
  readonly create?: (typed: string) => Choice<Value>;
}

export interface Confirming {
  readonly title: string;
  /** The label of the button that agrees. */
  readonly verb: string;
  readonly note?: string;
  readonly changes?: readonly Change[];
  /** A text for the user to edit, which is then the answer. */
  readonly text?: string;
  /** The text may be left blank. */
  readonly blank?: boolean;
  /** The text is a name, which typing replaces. */
  readonly line?: boolean;
  /** The text may run to several lines. */
  readonly long?: boolean;
  /** Says what the text would mean, as it is typed. It rejects with what is wrong. */
  readonly read?: (typed: string) => Promise<string>;
}

export interface MenuRequest {
  readonly x: number;
  readonly y: number;
  readonly actions: () => readonly Action[];
}

type Asked = ({ kind: "pick" } & Picking) | ({ kind: "confirm" } & Confirming) | ({ kind: "menu" } & MenuRequest);
type Question = Asked & { answer(value: unknown): void };

class Dialog {
  question: Question | null = $state.raw(null);
}

/** The one question that the main window is asking. */
export const dialog = new Dialog();

/** Null means that the user backed out. */
function put<Answer>(question: Asked): Promise<Answer | null> {
  dialog.question?.answer(null);
  return new Promise((resolve) => {
    const answer = (value: unknown): void => {
      dialog.question = null;
      resolve(value as Answer | null);
    };
    dialog.question = { ...question, answer };
  });
}

export function pick<Value>(picking: Picking<Value>): Promise<Value | null> {
  return put({ kind: "pick", ...picking });
}

/** Opens a context menu at the pointer, or at any other point of the window. */
export function openMenu(at: { clientX: number; clientY: number }, actions: () => readonly Action[]): void {
  if (at instanceof Event) at.preventDefault();
  void put({ kind: "menu", x: at.clientX, y: at.clientY, actions });
}

export async function confirm(confirming: Omit<Confirming, "text">): Promise<boolean> {
  return (await put({ kind: "confirm", ...confirming })) !== null;
}

export function prompt(confirming: Confirming & { text: string }): Promise<string | null> {
  return put({ kind: "confirm", ...confirming });
}
