<!-- @component What stands above the agenda's rows: its lists, their tools, and the steps of the review. -->
<script lang="ts">
  import { keysLabel } from "../../electron/keys-label.ts";
  import { app, navigate } from "../ui/app.svelte.ts";
  import Icon from "../ui/Icon.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import type { Lists } from "./lists.svelte.ts";
  import ReviewSteps from "./ReviewSteps.svelte";
  import { MODES } from "./rows.ts";

  const { lists, faultyCalendars, onadd }: { lists: Lists; faultyCalendars: readonly string[]; onadd: () => void } =
    $props();
  const keepFocus = (event: MouseEvent): void => event.preventDefault();
</script>

<div class="tabs">
  <Tabs label="Lists of tasks" names={MODES} bind:chosen={() => lists.mode, (mode) => lists.turn({ mode })}>
    {#snippet end()}
      {#if lists.mode === "Week"}
        {#each lists.actions.toReversed() as { label, run }, at (label)}
          <button class="tool" aria-label={label} title={label} onmousedown={keepFocus} onclick={run}>
            {at ? "→" : "←"}
          </button>
        {/each}
      {/if}
      <button
        class={["tool", { crowded: lists.mode === "Week" }]}
        aria-label="New task"
        title="New task ({keysLabel('Alt+Enter', app.state.platform)})"
        onmousedown={keepFocus}
        onclick={onadd}
      >
        <Icon name="capture" size={14} /><span>New task</span>
      </button>
    {/snippet}
  </Tabs>
</div>
{#if faultyCalendars.length > 0}
  <p class="message warn small">
    <span class="cut">Events may be missing or wrong in {faultyCalendars.join(", ")}.</span>
    <button class="link" onclick={() => navigate({ view: "settings", section: "calendars" })}>See why</button>
  </p>
{/if}
{#if lists.mode === "Review"}<ReviewSteps {lists} />{/if}

<style>
  .tabs {
    container-type: inline-size;
  }
  .tool {
    gap: 4px;
    min-height: 26px;
    padding: 0 6px;
    border: 0;
    background: none;
    color: var(--accent);
    font-size: 12.5px;
  }
  .tool:hover {
    background: var(--hover);
  }
  @container (width < 640px) {
    .crowded span {
      display: none;
    }
  }
  .message {
    display: flex;
    gap: 8px;
    padding: 5px 18px;
    border-radius: 0;
    white-space: nowrap;
  }
  .message button {
    color: inherit;
    text-decoration: underline;
  }
</style>
