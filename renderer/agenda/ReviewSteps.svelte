<script lang="ts">
  import { REVIEW_STEPS } from "../../core/features/tasks/review-steps.ts";
  import type { Lists } from "./lists.svelte.ts";

  const { lists }: { lists: Lists } = $props();
  const { step, counts } = $derived(lists);
</script>

<section aria-label="Weekly review">
  <p class="row wrap">
    {#each REVIEW_STEPS as [name, title], at (name)}
      <button
        class={["chip", { accent: at === step, empty: at !== step && !counts[at] }]}
        aria-current={at === step ? "step" : undefined}
        onmousedown={(event) => event.preventDefault()}
        onclick={() => lists.turn({ step: at })}
      >
        {title}
        {counts[at] ? counts[at].toLocaleString() : ""}
      </button>
    {/each}
  </p>
  <p aria-live="polite">{REVIEW_STEPS[step ?? 0]?.[2]}</p>
</section>

<style>
  section {
    display: grid;
    gap: 7px;
    padding: 9px 18px;
    border-bottom: 1px solid var(--line);
  }
  button {
    min-height: 24px;
    border: 0;
  }
  .empty {
    background: none;
    font-weight: 400;
  }
  .accent {
    font-weight: 600;
  }
</style>
