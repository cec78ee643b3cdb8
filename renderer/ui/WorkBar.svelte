<script lang="ts">
  import { formatBytes } from "../../core/services/models/sizes.ts";
  import type { Work } from "../../electron/contract.ts";
  import { call } from "./bridge.ts";

  const { work }: { work: Work } = $props();
  const amount = $derived(work.unit === "bytes" ? formatBytes : (count: number) => count.toLocaleString());
</script>

<div class="small">
  <p>{work.label}</p>
  {#if work.total}<progress aria-label={work.label} max={work.total} value={work.done ?? 0}></progress>
  {:else}<progress aria-label={work.label}></progress>{/if}
  <p class="row">
    <span class="grow muted">{work.total ? `${amount(work.done ?? 0)} of ${amount(work.total)}` : ""}</span>
    <button class="link" aria-label="Cancel: {work.label}" onclick={() => call("app cancel work", { id: work.id })}>
      Cancel
    </button>
  </p>
</div>
