<script lang="ts" module>
  import type { Snippet } from "svelte";

  export interface Group {
    /** The `group` of its rows. */
    readonly key: string;
    readonly label: string;
  }

  /** What a view may add to the plain list. */
  export interface ListOptions<Item> {
    /** Rows of one line. */
    dense?: boolean;
    /** The groups in their order, those with no rows included. */
    groups?: readonly Group[];
    heading?: Snippet<[Group]>;
    /** Drawn after each row, and with no row at the end of each group. */
    between?: Snippet<[Group, Item | null]>;
    /** Makes it a tree. `expanded` is missing for a leaf. */
    branch?: ((item: Item) => { level: number; expanded?: boolean | undefined }) | undefined;
    onclick?: (item: Item, event: MouseEvent) => void;
    /** Whether a double click opens the row. One that folds takes its two clicks for that. */
    opens?: (item: Item) => boolean;
    /** The start of what may become a drag. */
    onpress?: (item: Item, event: PointerEvent) => void;
  }
</script>

<script lang="ts" generics="Item extends Row">
  import type { Row, Selection } from "./selection.svelte.ts";

  interface Props extends ListOptions<Item> {
    id: string;
    label: string;
    selection: Selection<Item>;
    row: Snippet<[Item]>;
    ondblclick?: () => void;
    /** A row was right-clicked, and is now the chosen one. */
    onmenu?: (event: MouseEvent) => void;
    /** Several rows can be chosen. */
    several?: boolean;
    onend?: () => void;
    /** Hears how many rows are drawn. */
    ondrawn?: (count: number) => void;
  }

  const { id, label, selection, row, dense, groups, heading, between, branch, several, ...on }: Props = $props();
  const chosen = $derived(selection.index);
  // Drawing ten thousand rows takes seconds, so more are drawn as the selection or the scroll bar nears the end.
  const PAGE = 100;
  let scrolled = $state(PAGE);
  const drawn = $derived(Math.max(scrolled, (Math.floor(chosen / PAGE + 0.5) + 1) * PAGE));
  $effect(() => on.ondrawn?.(drawn));
  function onscroll({ currentTarget: list }: { currentTarget: HTMLElement }): void {
    if (list.scrollTop + 2 * list.clientHeight < list.scrollHeight) return;
    if (drawn < selection.rows.length) scrolled = drawn + PAGE;
    else on.onend?.();
  }
  const runs = $derived.by(() => {
    const found: { group: Group; items: { item: Item; index: number }[] }[] = [];
    selection.rows.slice(0, drawn).forEach((item, index) => {
      const key = item.group ?? "";
      if (found.at(-1)?.group.key !== key) found.push({ group: { key, label: key }, items: [] });
      found.at(-1)?.items.push({ item, index });
    });
    if (!groups) return found;
    const itemsOf = new Map(found.map(({ group, items }) => [group.key, items]));
    const end = drawn < selection.rows.length ? groups.findLastIndex(({ key }) => itemsOf.has(key)) + 1 : undefined;
    return groups.slice(0, end).map((group) => ({ group, items: itemsOf.get(group.key) ?? [] }));
  });

  function onclick(item: Item, event: MouseEvent): void {
    if (several && event.shiftKey) selection.markTo(item.key);
    else if (several && (event.ctrlKey || event.metaKey)) {
      if (selection.marked.size === 0 && selection.current) selection.toggle(selection.current.key);
      selection.toggle(item.key);
    } else selection.marked.clear();
    selection.choose(item.key);
    on.onclick?.(item, event);
  }

  function oncontextmenu(item: Item, event: MouseEvent): void {
    if (!selection.marked.has(item.key)) selection.marked.clear();
    selection.choose(item.key);
    on.onmenu?.(event);
  }

  $effect(() => document.getElementById(`${id}-${chosen}`)?.scrollIntoView({ block: "nearest" }));
</script>

<!-- The focus stays in the field, whose keys steer this list. -->
<!-- svelte-ignore a11y_no_static_element_interactions -->
<div
  {id}
  role={branch ? "tree" : "listbox"}
  class={["list", { dense }]}
  aria-label={label}
  aria-multiselectable={several}
  {onscroll}
  tabindex="-1"
  onmousedown={(event) => event.preventDefault()}
>
  {#each runs as { group, items }, place (place)}
    <div role={branch ? "none" : "group"} aria-label={group.label || undefined} data-group={group.key}>
      {#if heading}<div aria-hidden="true">{@render heading(group)}</div>
      {:else if group.label}<div class="caption" aria-hidden="true">{group.label}</div>{/if}
      {#each items as { item, index } (item.key)}
        <!-- svelte-ignore a11y_click_events_have_key_events -->
        <div
          id="{id}-{index}"
          role={branch ? "treeitem" : "option"}
          aria-level={branch?.(item).level}
          aria-expanded={branch?.(item).expanded}
          aria-selected={selection.marked.size > 0 ? selection.marked.has(item.key) : index === chosen}
          class={["item", { cursor: selection.marked.size > 0 && index === chosen }]}
          data-row={index}
          onclick={(event) => onclick(item, event)}
          ondblclick={() => (on.opens?.(item) ?? true) && on.ondblclick?.()}
          oncontextmenu={(event) => oncontextmenu(item, event)}
          onpointerdown={(event) => on.onpress?.(item, event)}
        >
          {@render row(item)}
        </div>
        {@render between?.(group, item)}
      {/each}
      {@render between?.(group, null)}
    </div>
  {/each}
</div>

<style>
  .list {
    padding: 6px 8px;
    overflow-y: auto;
    outline: 0;
    user-select: none;
  }
  .caption {
    padding: 10px 10px 4px;
  }
  .item {
    padding: 7px 10px;
    border-radius: 7px;
    scroll-margin: 36px 0 6px;
  }
  .dense .item {
    padding-block: 3px;
    border-radius: 6px;
  }
  .item:hover {
    background: var(--hover);
  }
  .item[aria-selected="true"] {
    outline: 1px solid transparent;
    background: var(--accent-wash);
  }
  .item.cursor {
    outline: 1px solid var(--accent);
    outline-offset: -1px;
  }
</style>
