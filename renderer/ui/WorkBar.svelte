<script lang="ts">
  import { clockTime } from "../../core/base/wording.ts";
  import { formatBytes } from "../../core/services/models/sizes.ts";
  import type { Work } from "../../electron/contract.ts";
  import { call } from "./bridge.ts";

  const AMOUNTS = { bytes: formatBytes, seconds: clockTime, items: (count: number) => count.toLocaleString() };

  const { work }: { work: Work } = $props();
  const amount = $derived(AMOUNTS[work.unit ?? "items"]);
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
