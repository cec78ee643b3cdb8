<script lang="ts">
  import { explain } from "../../core/base/problem.ts";
  import type { CaptureKind } from "../../core/notes/capture-log.ts";
  import type { Draft } from "../../electron/preferences.ts";
  import Hint from "../ui/Hint.svelte";
  import Keys from "../ui/Keys.svelte";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { type Action, dispatch } from "../ui/keys.ts";
  import { Query } from "../ui/query.svelte.ts";
  import Chips from "./Chips.svelte";

  const KINDS: Record<CaptureKind, { name: string; prompt: string; tip: string }> = {
    note: { name: "Note", prompt: "What do you want to remember?", tip: "#tag sets a tag, @personal keeps it private" },
    task: { name: "Task", prompt: "What needs doing?", tip: "due:fri, on:tomorrow, +project, #tag" },
    journal: { name: "Journal", prompt: "What happened today?", tip: "Goes to the end of today’s log" },
  };
  const ORDER = ["note", "task", "journal"] as const;
  const DRAFT_MS = 300;
  /** Reading a pasted book on each keystroke would stall the app. */
  const LONGEST_PREVIEW = 50_000;

  const { draft }: { draft: Draft } = $props();
  // svelte-ignore state_referenced_locally
  let { text, kind } = $state(draft);
  let error = $state("");
  let saving = $state(false);
  let height = $state(0);
  let field: HTMLTextAreaElement;

  const blank = $derived(text.trim() === "");
  const files = $derived(app.state.auto && (app.state.adopted || app.state.setup));
  const understood = new Query(() =>
    blank || text.length > LONGEST_PREVIEW
      ? undefined
      : call("capture preview", { text, task: kind === "task", journal: kind === "journal" }),
  );

  async function keepDraft(): Promise<void> {
    // If the disk refuses the draft, the text is still here in the field.
    if (!saving) await call("draft keep", { text, kind }).catch(() => {});
  }
  window.saveDraft = keepDraft;

  async function save(now: boolean): Promise<void> {
    if (saving) return;
    const sent = text;
    saving = true;
    try {
      await call("draft capture", { text: sent, kind, now });
      // Keys typed while the write was under way begin the next capture.
      text = text.startsWith(sent) ? text.slice(sent.length) : text;
      if (blank) {
        kind = "note";
        await call("popup hide", {});
      }
    } catch (fault) {
      error = explain(fault);
    } finally {
      saving = false;
    }
  }

  function cycle(step: number): void {
    kind = ORDER[(ORDER.indexOf(kind) + step + ORDER.length) % ORDER.length] ?? "note";
  }

  const hints: Action[] = $derived([
    { label: "New line", keys: "Shift+Enter", run: () => document.execCommand("insertLineBreak") },
    ...(files ? [{ label: "Later", keys: "Mod+Enter", run: () => save(false) }] : []),
    { label: files ? "File now" : "Save", keys: "Enter", run: () => save(true) },
  ]);
  const actions: Action[] = $derived([
    ...hints,
    { label: "Save", keys: "Mod+Enter", run: () => save(false) },
    { label: "Next kind", keys: "Tab", run: () => cycle(1) },
    { label: "Previous kind", keys: "Shift+Tab", run: () => cycle(-1) },
    { label: "Hide", keys: "Esc", run: () => call("popup hide", {}) },
  ]);

  $effect(() => {
    void [text, kind, saving];
    const timer = setTimeout(keepDraft, DRAFT_MS);
    return () => clearTimeout(timer);
  });
  $effect(() => void call("popup fit", { height: Math.ceil(height) }));
  $effect(() => {
    void app.shown;
    field.focus();
  });
</script>

<svelte:window onkeydown={(event) => dispatch(event, actions)} onblur={keepDraft} onfocus={() => field.focus()} />

<main bind:offsetHeight={height}>
  <h1 class="unseen">Capture</h1>
  <textarea
    class="bare"
    bind:this={field}
    bind:value={text}
    oninput={() => (error = "")}
    aria-label={KINDS[kind].name}
    aria-describedby="understood"
    placeholder={KINDS[kind].prompt}></textarea>
  <div id="understood" class="row wrap" role="status">
    {#if blank}<span class="muted small">{KINDS[kind].tip}</span>
    {:else if understood.value}<Chips understood={understood.value} />{/if}
  </div>
  {#if error}<p class="message bad" role="alert">{error}</p>{/if}
  <footer class="row">
    <div class="kinds" role="radiogroup" aria-label="Kind of capture">
      {#each ORDER as option (option)}
        <button
          role="radio"
          aria-checked={option === kind}
          tabindex="-1"
          onmousedown={(event) => event.preventDefault()}
          onclick={() => (kind = option)}
        >
          {KINDS[option].name}
        </button>
      {/each}
    </div>
    <Keys keys="Tab" />
    <span class="grow"></span>
    {#each hints as action (action.keys)}<Hint {action} />{/each}
  </footer>
</main>

<style>
  main {
    display: flex;
    flex-direction: column;
    min-height: 150px;
    border: 1px solid var(--edge);
  }
  textarea {
    flex: 1 0 auto;
    max-height: 260px;
    margin: 16px 18px 6px;
    border-radius: 0;
    resize: none;
    field-sizing: content;
  }
  #understood {
    min-height: 20px;
    max-height: 72px;
    margin: 0 18px 10px;
    overflow: hidden;
  }
  .message {
    margin: 0 10px 10px;
  }
  footer {
    gap: 4px;
    padding: 7px 8px 7px 10px;
    border-top: 1px solid var(--line);
    background: var(--panel);
  }
  .kinds {
    display: flex;
    flex: none;
  }
  .kinds button {
    min-height: 26px;
    padding: 0 9px;
    border: 0;
    background: none;
    color: var(--muted);
    font-size: 12px;
  }
  .kinds [aria-checked="true"] {
    background: var(--accent-fill);
    color: #fff;
  }
</style>
