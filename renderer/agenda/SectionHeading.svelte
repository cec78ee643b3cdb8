<script lang="ts">
  import Excerpt from "../reading/Excerpt.svelte";
  import Icon from "../ui/Icon.svelte";

  const {
    label,
    detail = "",
    file,
    onadd,
  }: {
    label: string;
    detail?: string | undefined;
    file: string | undefined;
    onadd: (() => void) | undefined;
  } = $props();
</script>

<p>
  <span class="cut label"><Excerpt text={label} {file} /></span>
  <span class="grow cut muted small"><Excerpt text={detail} {file} /></span>
  {#if onadd}
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions -->
    <span class="plus" title="Add a task to {label}" onclick={onadd}><Icon name="capture" size={14} /></span>
  {/if}
</p>

<style>
  p {
    display: flex;
    gap: 8px;
    align-items: baseline;
    margin: 0 4px 2px 10px;
    padding-top: 7px;
    border-bottom: 1px solid var(--line);
    line-height: 22px;
  }
  .label {
    font-size: 13px;
    font-weight: 600;
  }
  .plus {
    display: grid;
    flex: none;
    align-self: center;
    width: 26px;
    height: 22px;
    border-radius: 5px;
    color: var(--muted);
    opacity: 0;
    place-items: center;
  }
  :global([data-group]:hover) .plus {
    opacity: 1;
  }
  .plus:hover {
    background: var(--hover);
  }
  :global(.dragging) .plus {
    visibility: hidden;
  }
</style>
