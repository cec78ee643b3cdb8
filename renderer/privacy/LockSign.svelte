<!-- @component A lock. Its reason is spelled out if there is room, and else is its tooltip and its name. -->
<script lang="ts">
  import type { Lock } from "../../core/features/privacy/lock.ts";
  import Icon from "../ui/Icon.svelte";

  const { lock, spelled = false }: { lock: Lock; spelled?: boolean } = $props();
  const name = $derived(lock.kind === "credential" ? "Stays on this computer" : "Private");
</script>

{#if spelled}
  <p class={["lock small", lock.kind]}><Icon name="privacy" size={14} /><span><b>{name}.</b> {lock.reason}</span></p>
{:else}
  <span class={["lock", lock.kind]} role="img" aria-label="{name}. {lock.reason}" title="{name}. {lock.reason}">
    <Icon name="privacy" size={14} />
  </span>
{/if}

<style>
  .lock {
    display: flex;
    gap: 6px;
    color: var(--good);
  }
  .lock :global(svg) {
    margin-top: 2px;
  }
  .credential {
    color: var(--warn);
  }
  b {
    font-weight: 600;
  }
</style>
