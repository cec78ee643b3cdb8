<script lang="ts" generics="Item extends Row">
  import type { Snippet } from "svelte";
  import type { Row, Selection } from "./selection.svelte.ts";

  interface Props {
    id: string;
    label: string;
    selection: Selection<Item>;
    row: Snippet<[Item]>;
    onclick?: (item: Item) => void;
    ondblclick?: () => void;
    /** Several rows can be chosen. */
    several?: boolean;
    onend?: () => void;
    /** Hears how many rows are drawn. */
    ondrawn?: (count: number) => void;
  }

  const { id, label, selection, row, onclick, ondblclick, several, onend, ondrawn }: Props = $props();
  const chosen = $derived(selection.index);
  // Drawing ten thousand rows takes seconds, so more are drawn as the selection or the scroll bar nears the end.
  const PAGE = 100;
  let scrolled = $state(PAGE);
  const drawn = $derived(Math.max(scrolled, (Math.floor(chosen / PAGE + 0.5) + 1) * PAGE));
  $effect(() => ondrawn?.(drawn));
  function onscroll({ currentTarget: list }: { currentTarget: HTMLElement }): void {
    if (list.scrollTop + 2 * list.clientHeight < list.scrollHeight) return;
    if (drawn < selection.rows.length) scrolled = drawn + PAGE;
    else onend?.();
  }
  const groups = $derived.by(() => {
    const runs: { name: string | undefined; items: { item: Item; index: number }[] }[] = [];
    selection.rows.slice(0, drawn).forEach((item, index) => {
      if (runs.length === 0 || runs.at(-1)?.name !== item.group) runs.push({ name: item.group, items: [] });
      runs.at(-1)?.items.push({ item, index });
    });
    return runs;
  });

  $effect(() => document.getElementById(`${id}-${chosen}`)?.scrollIntoView({ block: "nearest" }));
</script>

<!-- The focus stays in the field, whose keys steer this list. -->
<div
  {id}
  role="listbox"
  aria-label={label}
  aria-multiselectable={several}
  {onscroll}
  tabindex="-1"
  onmousedown={(event) => event.preventDefault()}
>
  {#each groups as { name, items }, place (place)}
    <div role="group" aria-label={name}>
      {#if name}<div class="caption" aria-hidden="true">{name}</div>{/if}
      {#each items as { item, index } (item.key)}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
        <div
          id="{id}-{index}"
          role="option"
          aria-selected={selection.marked.size > 0 ? selection.marked.has(item.key) : index === chosen}
          class={{ cursor: selection.marked.size > 0 && index === chosen }}
          onclick={(event) => {
            if (several && (event.ctrlKey || event.metaKey)) {
              if (selection.marked.size === 0 && selection.current) selection.toggle(selection.current.key);
              selection.toggle(item.key);
            } else selection.marked.clear();
            selection.choose(item.key);
            onclick?.(item);
          }}
          {ondblclick}
        >
          {@render row(item)}
        </div>
      {/each}
    </div>
  {/each}
</div>

<style>
  [role="listbox"] {
    padding: 6px 8px;
    overflow-y: auto;
    outline: 0;
    user-select: none;
  }
  .caption {
    padding: 10px 10px 4px;
  }
  [role="option"] {
    padding: 7px 10px;
    border-radius: 7px;
    scroll-margin: 36px 0 6px;
  }
  [role="option"][aria-selected="true"] {
    outline: 1px solid transparent;
    background: var(--accent-wash);
  }
  [role="option"].cursor {
    outline: 1px solid var(--accent);
    outline-offset: -1px;
  }
</style>
