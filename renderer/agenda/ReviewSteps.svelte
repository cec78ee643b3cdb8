<script lang="ts">
  import { REVIEW_STEPS } from "../../core/features/tasks/review-steps.ts";

  /** `steps` names the step of each row. */
  let { step = $bindable(), steps }: { step: number; steps: readonly (string | undefined)[] } = $props();
</script>

<section aria-label="Weekly review">
  <p class="row wrap">
    {#each REVIEW_STEPS as [name, title], at (name)}
      <button
        class={["chip", { accent: at === step }]}
        aria-current={at === step ? "step" : undefined}
        onmousedown={(event) => event.preventDefault()}
        onclick={() => (step = at)}
      >
        {title}
        {steps.filter((own) => own === name).length.toLocaleString()}
      </button>
    {/each}
  </p>
  <p aria-live="polite">{REVIEW_STEPS[step]?.[2]}</p>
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
  .accent {
    font-weight: 600;
  }
</style>
