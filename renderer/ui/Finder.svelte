<!-- @component The shape of every list view: a field, rows, the chosen row's detail beside them, and a footer of keys. -->
<script lang="ts" generics="Item extends Row">
  import type { Snippet } from "svelte";
  import { editor } from "../editor/editor.svelte.ts";
  import { Locks, type Subject } from "../privacy/locks.svelte.ts";
  import LockSign from "../privacy/LockSign.svelte";
  import { dialog } from "./dialogs.svelte.ts";
  import Field from "./Field.svelte";
  import Footer from "./Footer.svelte";
  import { type Action, dispatch } from "./keys.ts";
  import List from "./List.svelte";
  import type { Row, Selection } from "./selection.svelte.ts";
  import { attempt } from "./toast.svelte.ts";

  interface Props {
    label: string;
    query: string;
    selection: Selection<Item>;
    /** The reply that the rows come from. */
    source: { value: unknown; error: string | null };
    actions: readonly Action[];
    note?: string;
    several?: boolean;
    /** The note matters more than the list, and gets more of the width. */
    reads?: boolean;
    /** The rows are still those of an earlier query, so a key that acts on one waits. */
    stale?: boolean;
    /** The last rows are coming into view. */
    onend?: () => void;
    /** What a row stands for, so that it shows its lock and takes the key for it. */
    subjectOf: (item: Item) => Subject;
    /** Between the field and the rows. */
    above?: Snippet;
    row: Snippet<[Item]>;
    detail: Snippet<[Item]>;
    /** A heading and a sentence, for when there are no rows. */
    empty: readonly [string, string];
  }

  let {
    label,
    query = $bindable(),
    selection,
    source,
    actions,
    note,
    several,
    reads,
    stale,
    onend,
    subjectOf,
    above,
    row,
    detail,
    empty,
  }: Props = $props();
  let field: { focus(): void } | undefined;
  let pane: HTMLElement | undefined = $state();
  const chosen = $derived(selection.current?.key);

  let drawn = $state(0);
  const locks = new Locks(
    () => selection.rows.slice(0, drawn),
    (item) => subjectOf(item),
  );

  function onkeydown(event: KeyboardEvent): void {
    if (dialog.question || editor.opened) return;
    // After a click in the preview, typing and the arrow keys still reach the field and the rows.
    const adrift = event.target === document.body;
    const typing = event.key.length === 1 && event.key !== " " && !event.ctrlKey && !event.metaKey;
    if (adrift) selection.steer(event);
    if (adrift ? typing || event.defaultPrevented : typing && pane?.contains(event.target as Node)) field?.focus();
    const scroll = (top: number) => () => pane?.scrollBy({ top });
    dispatch(event, [
      { label: "Scroll the preview down", keys: "Shift+PageDown", run: scroll(240) },
      { label: "Scroll the preview up", keys: "Shift+PageUp", run: scroll(-240) },
    ]);
  }

  let edited = false;
  $effect(() => {
    if (edited && !editor.opened) field?.focus();
    edited = editor.opened !== null;
  });
  $effect(() => {
    void chosen;
    pane?.scrollTo(0, 0);
  });
</script>

<svelte:window {onkeydown} />

{#snippet lockedRow(item: Item)}
  {const lock = $derived(locks.of(item))}
  <div class="locked">
    <div class="grow">{@render row(item)}</div>
    {#if lock}<LockSign {lock} />{/if}
  </div>
{/snippet}

<div class="head" inert={!!editor.opened}>
  <Field bind:this={field} list="rows" {label} {selection} bind:value={query} />
  {@render above?.()}
</div>
{#if editor.opened}
  <div class="split edits">
    <div class="aside" inert><List id="rows" label="Results" {selection} row={lockedRow} /></div>
    {#await import("../editor/Editor.svelte") then { default: Editor }}<Editor />{/await}
  </div>
{:else if selection.current}
  <div class={["split", { reads }]}>
    <List
      id="rows"
      label="Results"
      {selection}
      row={lockedRow}
      ondrawn={(count) => (drawn = count)}
      {several}
      {onend}
      ondblclick={() => attempt(() => actions[0]?.run())}
    />
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <section class="stack" aria-label="Preview" tabindex="0" bind:this={pane}>
      {const lock = $derived(locks.of(selection.current))}
      {#if lock}<LockSign {lock} spelled />{/if}
      {@render detail(selection.current)}
    </section>
  </div>
{:else}
  <div class="empty">
    {#if source.error}<p class="message bad" role="alert">{source.error}</p>
    {:else if source.value === undefined}<p class="muted late">Reading your notes…</p>
    {:else}
      <h2>{empty[0]}</h2>
      <p class="muted">{empty[1]}</p>
    {/if}
  </div>
{/if}
<Footer
  actions={editor.opened ? editor.actions : [...actions, ...locks.actions(selection.current)]}
  note={editor.opened?.file ?? note}
  waits={stale && !editor.opened && !source.error}
/>

<style>
  .split {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / 1fr 1fr;
    min-height: 0;
  }
  .locked {
    display: flex;
    gap: 8px;
  }
  .reads {
    grid-template-columns: 2fr 3fr;
  }
  .edits {
    grid-template-columns: 1fr 3fr;
  }
  .head {
    flex: none;
  }
  .aside {
    display: grid;
    min-height: 0;
  }
  [inert] {
    opacity: 0.45;
  }
  section {
    padding: 16px 20px;
    overflow-y: auto;
    border-left: 1px solid var(--line);
    outline-offset: -2px;
    overflow-wrap: anywhere;
  }
  section :global(h2) {
    font-size: 16px;
    line-height: 1.3;
  }
  .empty {
    display: grid;
    flex: 1;
    gap: 6px;
    place-content: center;
    text-align: center;
  }
  .empty h2 {
    font-size: 16px;
  }
  .empty p {
    max-width: 420px;
  }
  .late {
    animation: appear 0s 0.3s backwards;
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
