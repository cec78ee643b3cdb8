<script lang="ts">
  import { formatBytes } from "../../core/services/models/sizes.ts";
  import { call } from "../ui/bridge.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { download } from "./download.svelte.ts";
  import Line from "./Line.svelte";

  const list = new LiveQuery(
    () => call("model list", {}),
    () => download.busy,
  );
  const offer = $derived(list.value?.models.find(({ offered }) => offered));
</script>

{#if offer}
  <Line label="Better search by meaning" help="{offer.name} finds more notes from loosely worded questions.">
    {#snippet control(labelled)}
      <button {...labelled} disabled={download.busy} onclick={() => download.start([offer.name])}>
        Download {formatBytes(offer.downloadBytes ?? 0)}
      </button>
    {/snippet}
  </Line>
{/if}
