<!-- @component Follows the pointer during a drag, and says why a place would refuse the drop. It also styles the list's marks. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Drag } from "./drag.svelte.ts";

  const { drag, children }: { drag: Pick<Drag<unknown>, "x" | "y" | "refusal">; children: Snippet } = $props();
</script>

<div
  aria-hidden="true"
  style:left="{drag.x + 14}px"
  style:top="{drag.y + 12}px"
  style:translate="min(0px, 100vw - {drag.x + 18}px - 100%) min(0px, 100vh - {drag.y + 16}px - 100%)"
>
  <p class="cut">{@render children()}</p>
  {#if drag.refusal}<p class="muted small">{drag.refusal}</p>{/if}
</div>

<style>
  div {
    position: fixed;
    z-index: 3;
    width: max-content;
    max-width: 260px;
    padding: 3px 10px;
    border: 1px solid var(--edge);
    border-radius: 6px;
    background: var(--raised);
    box-shadow: 0 4px 14px #0003;
    pointer-events: none;
  }
  :global {
    .dragging * {
      cursor: grabbing;
    }
    .dragging [data-drop="refused"] * {
      cursor: not-allowed;
    }
    .dragging .list [data-row]:hover:not([aria-selected="true"]) {
      background: none;
    }
    [data-group][data-drop="on"] {
      border-radius: 7px;
      outline: 2px solid var(--accent);
      outline-offset: -1px;
    }
    .dragging .list [data-row]:is([data-drop="before"], [data-drop="after"]) {
      border-radius: 0;
    }
    [data-drop="before"] {
      box-shadow: 0 -2px 0 var(--accent);
    }
    [data-drop="after"] {
      box-shadow: 0 2px 0 var(--accent);
    }
  }
</style>
