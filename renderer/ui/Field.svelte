<script lang="ts" generics="Item extends Row">
  import { app } from "./app.svelte.ts";
  import Icon from "./Icon.svelte";
  import type { Row, Selection } from "./selection.svelte.ts";

  interface Props {
    /** The id of the list that it steers. */
    list: string;
    label: string;
    selection: Selection<Item>;
    value: string;
    /** The list is a tree. */
    tree?: boolean;
  }

  let { list, label, selection, value = $bindable(), tree }: Props = $props();
  let input: HTMLInputElement;

  export function focus(): void {
    input.focus();
  }

  $effect(() => {
    void [app.shown, app.destination];
    input.focus();
    input.select();
  });
</script>

<div class="row">
  <Icon name="search" size={18} />
  <input
    class="bare grow"
    bind:this={input}
    bind:value
    onbeforeinput={() => selection.release()}
    onkeydown={(event) => selection.steer(event)}
    role="combobox"
    aria-label={label}
    aria-haspopup={tree ? "tree" : undefined}
    aria-autocomplete="list"
    aria-expanded={selection.rows.length > 0}
    aria-controls={list}
    aria-activedescendant={selection.current && `${list}-${selection.index}`}
    placeholder={label}
  />
</div>

<style>
  div {
    flex: none;
    gap: 10px;
    height: 54px;
    padding: 0 18px;
    border-bottom: 1px solid var(--line);
    color: var(--muted);
  }
  input {
    color: var(--text);
  }
</style>
