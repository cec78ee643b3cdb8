<script lang="ts">
  import { EditorView } from "@codemirror/view";
  import { untrack } from "svelte";
  import type { Opened } from "../../core/features/editing/editing.ts";
  import type { ClashChoice } from "../../core/features/editing/merging.ts";
  import { withoutLinks } from "../../core/formats/org/links.ts";
  import type { Caret, LineRange } from "../note/trail.svelte.ts";
  import { app } from "../ui/app.svelte.ts";
  import { onPush } from "../ui/bridge.ts";
  import { dialog, openMenu, pick } from "../ui/dialogs.svelte.ts";
  import type { Action } from "../ui/keys.ts";
  import { attempt, say, sayDone } from "../ui/toast.svelte.ts";
  import { clipboardActions, editorActions, followAt } from "./actions.ts";
  import { Autosave } from "./autosave.svelte.ts";
  import { linkAt } from "./links.ts";
  import { editorExtensions } from "./setup.ts";
  import { corrections, misspeltAt } from "./spelling.ts";

  interface Props {
    opened: Opened;
    caret: Caret | undefined;
    /** Gives what was typed while the editor was loading. */
    early: () => string;
    /** The draft has been saved, discarded or left for later. */
    onreleased: () => void;
  }

  const HELD = {
    blank: ["This would leave nothing, so it is not saved yet.", "Save it empty"],
    exposes: ["This makes private text public, so it is not saved yet.", "Save and make it public"],
  } as const;
  const MAX_QUOTE_LENGTH = 5000;

  const props: Props = $props();
  // The note view makes a new editor for each draft.
  const { opened, caret, early, onreleased } = untrack(() => ({ ...props }));
  let view: EditorView | undefined = $state.raw();
  const autosave = new Autosave(opened, () => view!);
  let finishing: Promise<boolean> | undefined;
  const linking = { file: opened.file, save: () => autosave.save("pause") };

  /** Unless it is given: at the end of a fact's words, an entry's title, or a note's first line of prose. */
  function caretOffset(): number {
    const { text, whole } = opened;
    if (caret === "end") return text.length;
    if (caret && "offset" in caret) return Math.min(caret.offset, text.length);
    if (caret) return Math.min(text.split("\n", caret.line).join("\n").length, text.length);
    const start = whole ? /^(?:---\n[^]{0,10000}?\n---\n|(?:(?::[\w+-]+:|#\+\w+:).*\n)*)\n?/.exec(text)![0].length : 0;
    const line = text.slice(start, `${text}\n`.indexOf("\n", start));
    return start + line.replace(/ \[\[id:[^\]]*\]\[source\]\]$| +:\S+:$/, "").length;
  }

  function mount(host: HTMLElement): () => void {
    // The content security policy allows no <style>, and in a shadow root CodeMirror needs none.
    const root = host.attachShadow({ mode: "open" });
    const [anchor, isAtLine] = [caretOffset(), typeof caret === "object" && "line" in caret];
    const created = new EditorView({
      root,
      parent: root,
      doc: opened.text,
      selection: { anchor },
      scrollTo: EditorView.scrollIntoView(anchor, {
        y: isAtLine ? "start" : caret ? "center" : "nearest",
        yMargin: 20,
      }),
      extensions: [
        editorExtensions(opened, linking),
        EditorView.updateListener.of((update) => autosave.changed(update)),
        EditorView.domEventHandlers({ mousedown, contextmenu }),
      ],
    });
    view = created;
    created.focus();
    const typed = early();
    if (typed) created.dispatch(created.state.replaceSelection(typed), { userEvent: "input" });
    if (autosave.unsaved) void autosave.save("pause");
    const stops = [onPush("changed", () => autosave.follow()), onPush("shown", () => autosave.follow())];
    const thaw = app.freeze();
    window.saveDraft = () => autosave.leave();
    return () => {
      for (const stop of stops) stop();
      delete window.saveDraft;
      created.destroy();
      void autosave.leave().finally(() => (onreleased(), thaw()));
    };
  }

  function mousedown(event: MouseEvent, target: EditorView): boolean {
    const at = target.posAtCoords(event);
    const isMod = app.state.platform === "darwin" ? event.metaKey : event.ctrlKey;
    if (event.button !== 0 || !isMod || at === null || !linkAt(target, opened.file, at)) return false;
    void attempt(() => followAt(target, linking, at));
    return true;
  }

  function contextmenu(event: MouseEvent, target: EditorView): boolean {
    const word = misspeltAt(target, target.posAtCoords(event, false));
    let offered: Action[] = $state.raw([]);
    if (word) void attempt(async () => (offered = await corrections(target, word)));
    openMenu(event, () => [...offered, ...clipboardActions(target), ...editorActions(target, linking)]);
    return true;
  }

  function resolve(keep: ClashChoice): void {
    void autosave.save("request", { over: autosave.theirs?.hash, keep });
    view?.focus();
  }

  async function saveNow(): Promise<void> {
    if (await autosave.save("request")) say({ text: "Saved." });
    view?.focus();
  }

  /** Saves and closes the draft. False if the user chose to keep editing, or it could not be saved. */
  export function finish(): Promise<boolean> {
    // Keys that come while the draft closes are meant for the next view.
    view?.contentDOM.blur();
    return (finishing ??= settle().finally(() => {
      finishing = undefined;
      if (!autosave.isClosed) view?.focus();
    }));
  }

  async function settle(): Promise<boolean> {
    type Choice = "close" | "discard" | "later" | null;
    let choice: Choice = "close";
    if (autosave.unsaved && !(await autosave.save("pause")) && autosave.unsaved) {
      const { held, error } = autosave;
      choice = await pick<Choice>({
        title: "What should happen to your changes?",
        heading: held ? HELD[held][0] : (error ?? "The same lines were changed elsewhere."),
        choices: [
          { label: "Keep editing", value: null },
          ...(held ? [{ label: HELD[held][1], value: "close" as const }] : []),
          { label: "Keep them as a draft", value: "later" },
          { label: "Discard what is not saved", value: "discard" },
        ],
      });
    }
    if (choice === "discard") await autosave.discard();
    if (choice === "later") await autosave.leave();
    if (choice !== "close") return choice !== null;
    const saved = await autosave.save("close");
    if (saved?.receipt) sayDone(["Saved.", ...saved.remarks].join(" "), saved.receipt);
    // With nothing unsaved, a draft that cannot be closed is no reason to stay.
    return autosave.isClosed || !autosave.unsaved;
  }

  /** Null for a part of a note, whose lines are not the file's. */
  export function linesInView(): LineRange | null {
    if (!view || !opened.whole) return null;
    const { top, bottom } = view.scrollDOM.getBoundingClientRect();
    const lineAt = (y: number): number =>
      view!.state.doc.lineAt(view!.lineBlockAtHeight(y - view!.documentTop).from).number;
    return [lineAt(top), lineAt(bottom)];
  }

  export function status(): string {
    return autosave.theirs || autosave.held || autosave.error ? "Not saved" : autosave.unsaved ? "Saving…" : "Saved";
  }

  export function actions(): Action[] {
    return view
      ? [...editorActions(view, linking), { label: "Save now", keys: "Mod+S", section: "text", run: saveNow }]
      : [];
  }

  $effect(() => {
    void app.shown;
    if (!dialog.question && !finishing) view?.focus();
  });
</script>

<svelte:window onblur={() => autosave.unsaved && autosave.save("pause")} />

<section aria-label="Editor">
  {#if autosave.theirs}
    {const theirs = $derived(autosave.theirs.text.slice(0, MAX_QUOTE_LENGTH))}
    <div class="message warn stack" role="alert">
      <p>
        {theirs
          ? "While you were editing, the same lines were changed elsewhere to:"
          : "While you were editing, this was deleted, renamed or moved elsewhere."}
      </p>
      {#if theirs}
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <pre tabindex="0">{withoutLinks(theirs)
            .replaceAll(/^[ \t]*:PROPERTIES:\n[^]*?:END:\n/gim, "")
            .trimEnd()}</pre>
      {/if}
      <p class="row wrap">
        <button onclick={() => resolve("mine")}>{theirs ? "Use mine" : "Put mine back"}</button>
        <button onclick={() => resolve("theirs")}>{theirs ? "Use theirs" : "Let it go"}</button>
        {#if theirs}<button onclick={() => resolve("both")}>Keep both</button>{/if}
      </p>
    </div>
  {:else if autosave.error}<p class="message bad" role="alert">{autosave.error} What you type is kept as a draft.</p>
  {:else if autosave.held === "exposes"}
    <p class="message warn row" role="alert">
      <span class="grow">{HELD.exposes[0]}</span><button onclick={saveNow}>{HELD.exposes[1]}</button>
    </p>
  {/if}
  <div class="host" {@attach (host) => untrack(() => mount(host))}></div>
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .host {
    flex: 1;
    min-height: 60px;
    font-size: var(--prose);
  }
  .message {
    gap: 6px;
    margin: 10px var(--margin) 0;
  }
  .message :is(pre, button) {
    color: var(--text);
  }
  pre {
    max-height: 90px;
    overflow-y: auto;
  }
</style>
