<script lang="ts">
  import { findModel } from "../../models/catalogue.ts";
  import { formatBytes } from "../../core/services/models/sizes.ts";
  import { call } from "../ui/bridge.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { download } from "./download.svelte.ts";
  import Line from "./Line.svelte";

  const list = new LiveQuery(
    () => call("model list", {}),
    () => download.busy,
  );
  const offers = $derived(list.value?.models.filter(({ offered }) => offered) ?? []);
</script>

{#each offers as offer (offer.name)}
  {const upgrade = $derived(findModel(offer.name)?.upgrade)}
  <Line label={upgrade?.title ?? offer.name} help="{offer.name} {upgrade?.gain}.">
    {#snippet control(labelled)}
      <button {...labelled} disabled={download.busy} onclick={() => download.start([offer.name])}>
        Download {formatBytes(offer.downloadBytes ?? 0)}
      </button>
    {/snippet}
  </Line>
{/each}
