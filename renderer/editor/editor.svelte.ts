import type { Saved } from "../../core/features/editing/editing.ts";
import { call, type Output } from "../ui/bridge.ts";
import { pick } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { attempt, say, sayDone } from "../ui/toast.svelte.ts";

const KEEP_MS = 300;

/** The one note that is being edited. It stays open while the user looks at another view. */
class Editor {
  opened: Output<"editor open"> | null = $state.raw(null);
  /** What someone else has made of the same lines meanwhile. */
  theirs: Saved["theirs"] = $state.raw(null);
  text = $state("");
  /** A save may wait for another writer. The text cannot change meanwhile, as the editor closes after it. */
  saving = $state(false);
  private timer: ReturnType<typeof setTimeout> | undefined;

  async open(part: { file: string; line?: number | undefined }): Promise<void> {
    this.begin(await call("editor open", part));
  }

  async resume(id: string): Promise<void> {
    this.begin(await call("editor resume", { id }));
  }

  /** Called for each change. The timer is not pushed back, so that steady typing is kept too. */
  typed(text: string): void {
    this.text = text;
    this.timer ??= setTimeout(() => void attempt(() => this.keep()), KEEP_MS);
  }

  async keep(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.opened && !this.saving) await call("editor keep", { ...this.opened, text: this.text });
  }

  async save(over?: string): Promise<void> {
    if (!this.opened || this.saving) return;
    const { id } = this.opened;
    const kept = this.keep();
    this.saving = true;
    const { receipt, merged, theirs, remarks } = await kept
      .then(() => call("editor save", { id, text: this.text, over }))
      .finally(() => (this.saving = false));
    this.theirs = theirs;
    if (theirs) return;
    this.opened = null;
    const said = merged ? "Saved, together with a change that was made meanwhile." : "Saved.";
    if (receipt) sayDone([said, ...remarks].join(" "), receipt);
  }

  async discard(): Promise<void> {
    const { opened } = this;
    this.opened = null;
    if (opened) await call("editor discard", { id: opened.id });
  }

  /** Puts their version above the user's own, to be made one by hand. */
  combine(): void {
    const { opened, theirs } = this;
    if (!opened || !theirs) return;
    this.typed(`${theirs.text}${theirs.text.endsWith("\n") ? "" : "\n"}${this.text}`);
    this.opened = { ...opened };
  }

  get actions(): Action[] {
    const save = (): Promise<void> => this.save(this.theirs?.hash);
    const label = this.theirs ? "Save mine in its place" : "Save";
    const leave = async (): Promise<void> => {
      if (this.saving) return;
      const choices = [
        { label, value: save },
        { label: "Keep editing", value: () => Promise.resolve() },
        { label: "Discard my changes", value: () => this.discard() },
      ];
      const chosen =
        this.text === this.opened?.original
          ? choices[2]?.value
          : await pick({ title: "This has unsaved changes", choices });
      await chosen?.();
    };
    return [
      { label, keys: "Mod+S", run: save },
      { label, keys: "Mod+Enter", run: save, unlisted: true },
      { label: "Cancel", keys: "Esc", run: leave },
    ];
  }

  private begin(opened: Output<"editor open">): void {
    say(opened.text === opened.original ? null : { text: "This is your unsaved draft." });
    [this.opened, this.text, this.theirs] = [opened, opened.text, null];
  }
}

export const editor = new Editor();
