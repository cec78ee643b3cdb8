<!-- @component One note at full width: to read, to edit, or its history. It covers the view that it was opened from. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { keysLabel } from "../../electron/keys-label.ts";
  import Excerpt from "../reading/Excerpt.svelte";
  import { app } from "../ui/app.svelte.ts";
  import { call, onPush } from "../ui/bridge.ts";
  import { openMenu } from "../ui/dialogs.svelte.ts";
  import Footer from "../ui/Footer.svelte";
  import Icon from "../ui/Icon.svelte";
  import type { Action } from "../ui/keys.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { attempt, say, toast } from "../ui/toast.svelte.ts";
  import Editing from "./Editing.svelte";
  import { pinAction, remove, rename, windowAction } from "./file-actions.ts";
  import type History from "./History.svelte";
  import NewNote from "./NewNote.svelte";
  import { pins } from "./pins.svelte.ts";
  import Reading from "./Reading.svelte";
  import { type LineRange, type NoteStop, type Stop, trail } from "./trail.svelte.ts";

  /** `alone`: it has a window to itself, so there is no view to go back to. */
  const props: { stop: Stop | undefined; alone?: boolean } = $props();
  // The last stop stays while the view is being taken down.
  let last = untrack(() => props.stop!);
  const stop = $derived((last = props.stop ?? last));
  const note = $derived("file" in stop ? stop : null);
  const file = $derived(note?.file);
  // Live queries rest while an editor is open, and its title must not.
  let changes = $state(0);
  $effect(() => onPush("changed", () => changes++));
  const named = new LiveQuery(
    () => (file === undefined ? undefined : call("note title", { file })),
    () => changes,
  );
  const title = $derived(
    note
      ? ((named.value?.file === file ? named.value?.title : null) ?? "")
      : stop.mode === "new"
        ? "New note"
        : "Today’s journal",
  );

  // It may be renamed in another window, or by an undo.
  $effect(() => {
    const { file: from, renamedTo } = named.value ?? {};
    if (from && renamedTo) untrack(() => trail.renamed(from, renamedTo));
  });

  let reading: Reading | undefined = $state();
  let editing: Editing | undefined = $state();
  let history: History | undefined = $state();
  let creating: NewNote | undefined = $state();

  /** Takes the keys that come before the editor is ready, and hands them over. */
  let waiting: HTMLTextAreaElement | undefined = $state();
  let ready: Stop | null = $state.raw(null);
  const isWaiting = $derived(ready !== stop && stop.mode !== "read" && stop.mode !== "history");
  function early(): string {
    const typed = waiting?.value ?? "";
    ready = stop;
    return typed;
  }
  $effect(() => {
    if (stop.mode !== "new") waiting?.focus();
  });

  $effect(() => {
    if (stop.mode !== "today") return;
    const asked = stop;
    void attempt(async () => {
      try {
        const today = await call("journal", {});
        const line = today.line ?? undefined;
        const caret = today.offset === null || line ? "end" : { offset: today.offset };
        trail.replace(asked, { file: today.file, line, part: line !== undefined, mode: "edit", caret });
      } catch (error) {
        if (trail.current === asked && !waiting?.value) trail.step(-1);
        throw error;
      }
    });
  });

  $effect(() => {
    if (props.alone) document.title = title || "Memex";
  });

  /** Where to go on in another mode: at the line that the note was opened at while that is in view, or else at the first that is. */
  function placeIn([first, last]: LineRange, opened: number | undefined): number | undefined {
    if (opened !== undefined && first <= opened && opened <= last) return opened;
    return first > 1 ? first : undefined;
  }

  async function turnTo(mode: NoteStop["mode"]): Promise<void> {
    const from = note;
    if (!from) return;
    const shown = (reading ?? editing)?.linesInView();
    const line = shown ? placeIn(shown, from.line) : from.line;
    if ((await editing?.finish()) === false) return;
    trail.replace(from, { file: from.file, line, mode, caret: line === undefined ? undefined : { line } });
  }

  const canGoBack = $derived(trail.depth > (props.alone ? 1 : 0));
  async function step(by: 1 | -1): Promise<void> {
    if ((by > 0 ? trail.canGoOn : canGoBack) && (await editing?.finish()) !== false) trail.step(by);
  }

  async function renameNote(from: NoteStop): Promise<void> {
    let closed = false;
    try {
      await rename(from.file, title, async () => (closed = (await editing?.finish()) ?? false) || !editing);
    } finally {
      // The draft was closed for the rename, so the editor opens again, whatever came of it.
      if (closed && trail.current === from) trail.replace(from, { ...from });
    }
  }

  async function removeNote(from: NoteStop): Promise<void> {
    if (await remove({ target: from.file }, title)) await (canGoBack ? step(-1) : call("app hide", {}));
  }

  const back: Action = { label: "Back", keys: "Alt+ArrowLeft", section: "way", run: () => step(-1) };
  const forward: Action = { label: "Forward", keys: "Alt+ArrowRight", section: "way", run: () => step(1) };
  const showHistory: Action = {
    label: "History",
    keys: "Mod+Shift+H",
    section: "note",
    run: () => turnTo(stop.mode === "history" ? "read" : "history"),
  };

  function escape(): Action {
    const isDone = stop.mode === "edit" || stop.mode === "history";
    const leave = (): unknown =>
      isDone && !note?.returns ? turnTo("read") : canGoBack ? step(-1) : call("app hide", {});
    return {
      label: isDone ? "Done" : canGoBack ? "Back" : "Close",
      keys: "Esc",
      run: () => (toast.current?.failed ? say(null) : leave()),
    };
  }

  function listActions(): Action[] {
    if (!note) return [...(creating?.actions() ?? []), escape()];
    const { mode, line = 1 } = note;
    const list: (Action | false)[] = [
      ...(history?.actions() ?? []),
      mode === "read" && { label: "Edit", keys: "Mod+E", run: () => turnTo("edit") },
      escape(),
      mode === "edit" && { ...escape(), keys: "Mod+Enter", unlisted: true },
      mode === "edit" && { label: "Read", keys: "Mod+E", run: () => turnTo("read") },
      ...(editing?.actions() ?? []),
      showHistory,
      { label: "Rename…", keys: "F2", section: "note", run: () => renameNote(note) },
      pinAction(note.file),
      windowAction(note.file),
      {
        label: "Open in your editor",
        keys: "Mod+O",
        section: "note",
        run: () => call("open note", { file: note.file, line }),
      },
      mode === "read" && { label: "Delete…", keys: "Mod+D", section: "note", run: () => removeNote(note) },
      ...(reading?.actions() ?? []),
      // In the editor, these keys move the caret.
      ...(mode === "edit" ? [] : [back, forward].map((action) => ({ ...action, unlisted: true }))),
    ];
    return list.filter((action) => !!action);
  }
  // Not derived: a mode that is taken down unbinds itself while the footer's list is being drawn, at which Svelte throws.
  let actions: Action[] = $state.raw([]);
  $effect(() => {
    actions = listActions();
  });
  const menu = (event: MouseEvent): void => openMenu(event, () => actions.filter(({ keys }) => keys !== "Esc"));
  const part = $derived(editing?.partTitle());
</script>

<svelte:body onmouseup={(event) => event.button > 2 && (event.stopPropagation(), step(event.button === 3 ? -1 : 1))} />

{#snippet tool(
  icon: "back" | "chevron" | "pin" | "activity" | "window",
  action: Action,
  state: { disabled?: boolean; on?: boolean } = {},
)}
  <button
    class={["tool", { accent: state.on }]}
    aria-label={action.label}
    title="{action.label} ({keysLabel(action.keys, app.state.platform)})"
    disabled={state.disabled}
    onmousedown={(event) => event.preventDefault()}
    onclick={() => attempt(action.run)}
  >
    <Icon name={icon} />
  </button>
{/snippet}

<div class="note">
  <header class="row">
    {@render tool("back", back, { disabled: !canGoBack })}
    {@render tool("chevron", forward, { disabled: !trail.canGoOn })}
    <h1 class="grow row">
      {#if note}
        <button
          class="title"
          title={part ? "Edit the whole note" : "Rename"}
          onclick={() => attempt(() => (part ? turnTo("edit") : renameNote(note)))}
        >
          <span class="cut">
            {#if title}<Excerpt text={title} file={note.file} />{:else}{note.file}{/if}
          </span>
        </button>
        {#if part}<span class="cut muted part">› {part}</span>{/if}
      {:else}<span class="plain">{title}</span>{/if}
    </h1>
    {#if note}
      <div class="modes" role="group" aria-label="Mode">
        {#each [["Read", "read"], ["Edit", "edit"]] as const as [label, mode] (mode)}
          <button aria-pressed={note.mode === mode} onclick={() => note.mode === mode || attempt(() => turnTo(mode))}>
            {label}
          </button>
        {/each}
      </div>
      {@render tool("activity", showHistory, { on: note.mode === "history" })}
      {@render tool("pin", pinAction(note.file), { on: pins.has(note.file) })}
      {@render tool("window", windowAction(note.file))}
      <button
        class="tool"
        aria-label="More"
        title="More"
        aria-haspopup="menu"
        onmousedown={(event) => event.preventDefault()}
        onclick={menu}
      >
        <Icon name="more" />
      </button>
    {/if}
  </header>
  {#key stop}
    {#if stop.mode === "new"}<NewNote bind:this={creating} {stop} onbody={() => waiting?.focus()} />
    {:else if note?.mode === "edit"}<Editing
        bind:this={editing}
        stop={note}
        {early}
        onsettled={() => waiting?.value || early()}
      />
    {:else if note?.mode === "history"}
      {#await import("./History.svelte") then { default: Loaded }}<Loaded
          bind:this={history}
          file={note.file}
        />{/await}
    {:else if note}
      <!-- svelte-ignore a11y_no_static_element_interactions -->
      <div class="page" oncontextmenu={(event) => getSelection()?.isCollapsed && menu(event)}>
        <Reading bind:this={reading} file={note.file} line={note.line} />
      </div>
    {/if}
  {/key}
  {#if isWaiting}
    <textarea
      class="bare"
      bind:this={waiting}
      onfocus={() => creating?.create()}
      onkeydown={(event) => event.key === "Enter" && event.stopPropagation()}
      aria-label="Text"
      placeholder={stop.mode === "new" ? "Start writing" : ""}></textarea>
  {/if}
  <Footer {actions} note={[editing?.status(), file].filter(Boolean).join(" · ")} covers />
</div>

<style>
  .note {
    --prose: 15px;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    container-type: inline-size;
  }
  .note > :global(*) {
    --margin: max(28px, (100cqw - 760px) / 2);
  }
  header {
    flex: none;
    gap: 2px;
    height: 44px;
    padding: 0 10px;
    border-bottom: 1px solid var(--line);
  }
  h1 {
    gap: 0;
    margin-right: 8px;
  }
  .tool,
  .title,
  .modes button {
    min-height: 28px;
    padding: 0 7px;
    border: 0;
  }
  .tool:not(.accent) {
    background: none;
    color: var(--muted);
  }
  .tool:disabled {
    opacity: 0.35;
  }
  .title {
    flex: 0 1 auto;
    background: none;
    font-weight: 600;
  }
  .plain {
    padding: 0 7px;
  }
  .part {
    flex: 1;
    font-weight: 400;
  }
  .tool:not(:disabled, .accent):hover,
  .title:hover {
    background: var(--hover);
  }
  .modes {
    display: flex;
    flex: none;
    margin-right: 6px;
  }
  .modes button {
    padding: 0 10px;
    background: none;
    color: var(--muted);
    font-size: 12.5px;
  }
  .modes [aria-pressed="true"] {
    background: var(--accent-wash);
    color: var(--accent);
  }
  .page {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .note textarea.bare.bare {
    flex: 1;
    padding: 20px var(--margin);
    font-size: var(--prose);
    line-height: 1.6;
    resize: none;
  }
</style>
