<!-- @component A choice of lists under a field. Alt and a digit turns to one, so that the focus can stay in the field. -->
<script lang="ts" generics="Name extends string">
  import type { Snippet } from "svelte";
  import { keysLabel } from "../../electron/keys-label.ts";
  import { app } from "./app.svelte.ts";
  import { dialog } from "./dialogs.svelte.ts";
  import { dispatch } from "./keys.ts";

  let {
    label,
    names,
    chosen = $bindable(),
    children,
    end,
  }: { label: string; names: readonly Name[]; chosen: Name; children?: Snippet; end?: Snippet } = $props();
  const actions = $derived(
    names.map((name, at) => ({ label: name, keys: `Alt+${at + 1}`, run: () => (chosen = name) })),
  );
</script>

<svelte:window onkeydown={(event) => dialog.question || dispatch(event, actions)} />

<div class="row" role="group" aria-label={label}>
  {@render children?.()}
  {#each actions as action (action.keys)}
    <button
      aria-pressed={action.label === chosen}
      aria-keyshortcuts={action.keys}
      title={keysLabel(action.keys, app.state.platform)}
      onmousedown={(event) => event.preventDefault()}
      onclick={action.run}
    >
      {action.label}
    </button>
  {/each}
  <span class="grow cut muted small">{end ? "" : `${keysLabel("Alt+1", app.state.platform)}…${names.length}`}</span>
  {@render end?.()}
</div>

<style>
  div {
    flex: none;
    flex-wrap: wrap;
    gap: 2px;
    padding: 5px 18px 5px 10px;
    border-bottom: 1px solid var(--line);
  }
  button {
    min-height: 26px;
    padding: 0 9px;
    border: 0;
    background: none;
    color: var(--muted);
    font-size: 12.5px;
  }
  [aria-pressed="true"] {
    background: var(--accent-wash);
    color: var(--accent);
  }
  span {
    text-align: end;
  }
</style>
