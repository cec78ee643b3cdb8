<!-- @component The shape of every list view: a field, rows, the chosen row's detail beside them, and a footer of keys. -->
<script lang="ts" generics="Item extends Row">
  import type { Snippet } from "svelte";
  import { trail } from "../note/trail.svelte.ts";
  import { Locks, type Subject } from "../privacy/locks.svelte.ts";
  import LockSign from "../privacy/LockSign.svelte";
  import { app } from "./app.svelte.ts";
  import { dialog } from "./dialogs.svelte.ts";
  import Field from "./Field.svelte";
  import Footer from "./Footer.svelte";
  import { type Action, dispatch } from "./keys.ts";
  import { changeLayout, PaneSize } from "./layout.svelte.ts";
  import List, { type ListOptions } from "./List.svelte";
  import type { Row, Selection } from "./selection.svelte.ts";
  import Splitter from "./Splitter.svelte";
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
    /** The percentage of the width that the list has, until the user changes it. */
    share?: number;
    list?: ListOptions<Item>;
    /** Covers the side pane. */
    cover?: Snippet | undefined;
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
    share = 50,
    list,
    cover,
    stale,
    onend,
    subjectOf,
    above,
    row,
    detail,
    empty,
  }: Props = $props();
  let field: { focus(): void } | undefined;
  let footer: Footer | undefined;
  let pane: HTMLElement | undefined = $state();
  const chosen = $derived(selection.current?.key);

  export function focus(): void {
    field?.focus();
  }

  const view = $derived(app.destination.view);
  const size = new PaneSize(
    () => view,
    () => share,
  );
  const hidden = $derived(app.state.layout.hiddenPanes.includes(view));
  const togglePane: Action = $derived({
    label: hidden ? "Show the side pane" : "Hide the side pane",
    keys: "Mod+\\",
    section: "list",
    run() {
      const others = app.state.layout.hiddenPanes.filter((name) => name !== view);
      changeLayout({ hiddenPanes: hidden ? others : [...others, view] });
    },
  });

  function onmenu(event: MouseEvent): void {
    event.preventDefault();
    footer?.showMenu(event);
  }

  function menuAtRow(): void {
    const box = document.getElementById(`rows-${selection.index}`)?.getBoundingClientRect();
    if (box) footer?.showMenu({ clientX: box.left + 32, clientY: box.bottom });
  }

  let drawn = $state(0);
  const locks = new Locks(
    () => selection.rows.slice(0, drawn),
    (item) => subjectOf(item),
  );

  function onkeydown(event: KeyboardEvent): void {
    if (dialog.question) return;
    // After a click in the preview, typing and the arrow keys still reach the field and the rows.
    const adrift = event.target === document.body;
    const typing = event.key.length === 1 && event.key !== " " && !event.ctrlKey && !event.metaKey;
    if (adrift) selection.steer(event);
    if (adrift ? typing || event.defaultPrevented : typing && pane?.contains(event.target as Node)) field?.focus();
    const scroll = (top: number) => () => pane?.scrollBy({ top });
    dispatch(event, [
      { label: "Scroll the preview down", keys: "Shift+PageDown", run: scroll(240) },
      { label: "Scroll the preview up", keys: "Shift+PageUp", run: scroll(-240) },
      ...["Shift+F10", "ContextMenu"].map((keys) => ({ label: "Open the menu", keys, run: menuAtRow })),
    ]);
  }

  let wasCovered = false;
  $effect(() => {
    if (wasCovered && !trail.current) field?.focus();
    wasCovered = !!trail.current;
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

<div class="head">
  <Field bind:this={field} list="rows" {label} {selection} tree={!!list?.branch} bind:value={query} />
  {@render above?.()}
</div>
{#if selection.current || list?.groups?.length}
  <div class={["split", { hidden }]} style:--share="{size.value}%">
    <List
      {...list}
      id="rows"
      label="Results"
      {selection}
      row={lockedRow}
      ondrawn={(count) => (drawn = count)}
      {several}
      {onend}
      {onmenu}
      ondblclick={() => attempt(() => actions[0]?.run())}
    />
    {#if !hidden}
      <Splitter label="Width of the list" {size} min={20} max={80} unit="%" />
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <section class="stack" aria-label="Preview" tabindex="0" bind:this={pane}>
        {#if selection.current}
          {const lock = $derived(locks.of(selection.current))}
          {#if lock}<LockSign {lock} spelled />{/if}
          {@render detail(selection.current)}
        {/if}
      </section>
    {/if}
    {#if cover}<div class="cover">{@render cover()}</div>{/if}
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
  bind:this={footer}
  actions={[...actions, ...locks.actions(selection.current), ...(selection.current ? [togglePane] : [])]}
  {note}
  waits={stale && !source.error}
/>

<style>
  .split {
    position: relative;
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / var(--share) auto 1fr;
    min-height: 0;
  }
  .hidden {
    grid-template-columns: 1fr;
  }
  .cover {
    position: absolute;
    z-index: 1;
    inset: 0 0 0 min(var(--share), 100% - 230px);
    display: grid;
    border-left: 1px solid var(--line);
    background: var(--panel);
  }
  .locked {
    display: flex;
    gap: 8px;
  }
  .head {
    flex: none;
  }
  section {
    padding: 16px 20px;
    overflow-y: auto;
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
  /* Only a zoomed window is so narrow. */
  @media (width < 520px) {
    .split:not(.hidden) {
      grid-template: 3fr 2fr / 1fr;
    }
    .split > :global([role="separator"]) {
      display: none;
    }
    section {
      border-top: 1px solid var(--line);
    }
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
