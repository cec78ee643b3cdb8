<!-- @component The first of what has a tag or a subject, beside its row. -->
<script lang="ts">
  import type { Shelf } from "../../core/services/search/shelves.ts";
  import { openPlace } from "../note/open.ts";
  import Excerpt from "../reading/Excerpt.svelte";
  import { call } from "../ui/bridge.ts";
  import { placeOf } from "../ui/places.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { attempt } from "../ui/toast.svelte.ts";

  const SHOWN = 20;

  const { shelf, inside, showAll }: { shelf: Shelf; inside: string; showAll: () => void } = $props();
  const members = new LiveQuery(() => call("library", { shelf, inside, limit: SHOWN }));
  const { rows, total } = $derived(members.value ?? { rows: [], total: 0 });
</script>

<div>
  {#each rows as { title, hit }, index (index)}
    {#if hit}
      <p class="cut">
        <button class="link" onclick={() => attempt(() => openPlace(hit))}>
          <Excerpt text={title} file={hit.file} />
        </button>
        <span class="muted small"><Excerpt text={placeOf(hit)} /></span>
      </p>
    {/if}
  {/each}
</div>
{#if total > SHOWN}<p><button onclick={showAll}>List them all</button></p>{/if}

<style>
  div {
    display: grid;
    gap: 5px;
  }
  p .link {
    max-width: 100%;
    margin-right: 4px;
    overflow: clip;
    text-decoration: none;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
