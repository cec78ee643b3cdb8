// Keeps an editor's text and its file in step: what is typed is saved at each pause, and what others save comes in.
import { completionStatus, startCompletion } from "@codemirror/autocomplete";
import { ChangeSet, type ChangeSpec, type Text, Transaction } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import { explain } from "../../core/base/problem.ts";
import { SerialQueue } from "../../core/base/serial-queue.ts";
import type { Opened } from "../../core/features/editing/editing.ts";
import type { Saved, Saving } from "../../core/features/editing/saving.ts";
import type { Splice } from "../../core/formats/splices/splice.ts";
import { call } from "../ui/bridge.ts";
import { say } from "../ui/toast.svelte.ts";

const KEEP_MS = 300;
const PAUSE_MS = 800;
/** Links follow a heading when it is saved, and should not follow each half-typed form of it. */
const HEADING_PAUSE_MS = 4000;
/** Nothing tells when Emacs lets go of a file. */
const RETRY_MS = 3000;
/** Both waits grow with the text, as the main process, which also delivers the keys, works on all of it. */
const EXTRA_MS_PER_CHARACTER = 0.002;
const HEADING = /^(?:\*+ |#+ |#\+title:)/i;

/** Only the characters that differ, so that the caret and what is being typed on the same line stay in place. */
function narrowed(doc: Text, { start, end, text }: Splice): ChangeSpec {
  const old = doc.sliceString(start, end);
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (tail < most - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: start + head, to: end - tail, insert: text.slice(head, text.length - tail) };
}

export class Autosave {
  /** The editor holds something that the file does not. */
  unsaved = $state(false);
  /** Why it cannot be saved: a clash, a change that waits for the user's word, or a failure. */
  theirs: Saved["theirs"] = $state.raw(null);
  held: Saved["held"] = $state(null);
  error: string | null = $state(null);
  isClosed = false;
  private readonly opened: Opened;
  private readonly view: () => EditorView;
  private readonly saves = new SerialQueue();
  /** What has been typed since the text was last sent. */
  private typed: ChangeSet | null = null;
  private timers: { keep?: ReturnType<typeof setTimeout> | undefined; save?: ReturnType<typeof setTimeout> } = {};

  constructor(opened: Opened, view: () => EditorView) {
    this.opened = opened;
    this.view = view;
    this.unsaved = opened.text !== opened.original;
  }

  changed({ docChanged, changes, transactions, state }: ViewUpdate): void {
    if (!docChanged || transactions.some((each) => each.annotation(Transaction.remote))) return;
    this.typed = this.typed?.compose(changes) ?? changes;
    this.unsaved = true;
    const extra = state.doc.length * EXTRA_MS_PER_CHARACTER;
    // This timer is not pushed back, so that steady typing is kept too.
    this.timers.keep ??= setTimeout(() => void this.keep(), KEEP_MS + extra);
    const isOnHeading = HEADING.test(state.doc.lineAt(state.selection.main.head).text);
    this.saveIn((isOnHeading ? HEADING_PAUSE_MS : PAUSE_MS) + extra);
  }

  /** The folder has changed. A save that is due will see that by itself. */
  follow(): void {
    if (!this.unsaved || this.theirs) void this.save("pause");
  }

  /** Null if the editor's text is still unsaved; `theirs`, `held` or `error` then says why. */
  save(on: Saving["on"], choice?: Pick<Saving, "over" | "keep">): Promise<Saved | null> {
    return this.saves.run(async () => {
      if (this.isClosed) return null;
      clearTimeout(this.timers.save);
      const { doc } = this.view().state;
      const text = this.unsaved || choice ? doc.toString() : undefined;
      this.typed = null;
      let saved: Saved | null = null;
      try {
        const reply = await call("editor save", { id: this.opened.id, text, on, ...choice });
        [this.theirs, this.held, this.error] = [reply.theirs, reply.held, null];
        if (!reply.theirs && !reply.held) this.take(doc, (saved = reply), on);
      } catch (error) {
        this.error = explain(error);
        this.saveIn(RETRY_MS);
      }
      if (this.unsaved) await this.keep();
      return saved;
    });
  }

  /** For when the editor goes away unasked. What cannot be saved stays a draft, which the window offers again. */
  async leave(): Promise<void> {
    // A save that waits for another writer may outlast the window.
    if (this.unsaved) await Promise.all([this.keep(), this.save("pause")]);
    if (!this.unsaved) await this.save("close");
    this.stop();
  }

  async discard(): Promise<void> {
    this.stop();
    await this.saves.run(async () => {
      await call("editor save", { id: this.opened.id, on: "close" }).catch(() => call("editor discard", this.opened));
    });
  }

  /** Keeps the text outside the folder, where it outlasts a crash. */
  async keep(): Promise<void> {
    clearTimeout(this.timers.keep);
    this.timers.keep = undefined;
    if (this.isClosed || !this.unsaved) return;
    const { id, file, title } = this.opened;
    await call("editor keep", { id, file, title, text: this.view().state.doc.toString() }).catch(
      (error: unknown) => void (this.error = explain(error)),
    );
  }

  private stop(): void {
    this.isClosed = true;
    for (const timer of Object.values(this.timers)) clearTimeout(timer);
  }

  private saveIn(ms: number): void {
    clearTimeout(this.timers.save);
    // What a save brings back would interrupt an input method, or completions that are shown or on their way.
    const isBusy = (): boolean => this.view().composing || completionStatus(this.view().state) !== null;
    this.timers.save = setTimeout(() => (isBusy() ? this.saveIn(ms) : void this.save("pause")), ms);
  }

  /** `sent` is the text that was saved. More may have been typed since. */
  private take(sent: Text, { updates, remarks }: Saved, on: Saving["on"]): void {
    this.unsaved = this.typed !== null;
    if (on === "close") return this.stop();
    if (remarks.length > 0) say({ text: remarks.join(" ") });
    if (updates.length === 0) return;
    const changes = ChangeSet.of(
      updates.map((splice) => narrowed(sent, splice)),
      sent.length,
      "\n",
    );
    const mapped = this.typed ? changes.map(this.typed) : changes;
    this.typed = null;
    const view = this.view();
    const wasCompleting = completionStatus(view.state) !== null;
    view.dispatch({
      changes: mapped,
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
    // A change at the caret, such as the line break that ends the file, closes them.
    if (wasCompleting && completionStatus(view.state) === null) startCompletion(view);
  }
}
