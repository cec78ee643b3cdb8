<script lang="ts">
  import { withoutLinks } from "../../core/formats/org/links.ts";
  import { call } from "../ui/bridge.ts";
  import { attempt } from "../ui/toast.svelte.ts";
  import type { Asking } from "./asking.svelte.ts";

  const { asking }: { asking: Asking } = $props();
  const { answer } = $derived(asking);
  const credit = $derived.by(() => {
    if (answer?.kind === "written") return `Written by ${answer.by} from the quotes below.`;
    if (answer?.kind === "quoted") return "In your notes’ own words.";
    if (answer?.kind === "agenda") return "From your agenda.";
    return answer?.kind === "none" ? "Private entries are never read for an answer. Search still finds them." : "";
  });
</script>

<h2>{asking.question}</h2>
<div class="stack" aria-live="polite" aria-busy={asking.running}>
  {#if asking.error}<p class="message bad">{asking.error}</p>
  {:else if answer}<p class="answer">{answer.answer}</p>
  {:else if asking.streamed}<p class="answer muted">{asking.streamed}</p>
  {:else if asking.running}<p class="muted">Reading your notes…</p>{/if}
  {#if asking.stopped}<p class="muted small">
      Stopped{asking.streamed ? " before the answer was checked against your notes" : ""}.
    </p>{/if}
  {#if credit}<p class="muted small">{credit}</p>{/if}
</div>
{#if answer && ["written", "quoted", "passages"].includes(answer.kind)}
  {#each answer.citations as { file, quote, quoteLine }, index (index)}
    <blockquote>
      {#if answer.kind !== "quoted"}<p>{withoutLinks(quote)}</p>{/if}
      <button class="link small" onclick={() => attempt(() => call("open note", { file, line: quoteLine }))}>
        {file}:{quoteLine}
      </button>
    </blockquote>
  {/each}
{/if}

<style>
  .answer {
    font-size: 15px;
    line-height: 1.5;
    white-space: pre-line;
  }
  blockquote {
    padding-left: 12px;
    border-left: 3px solid var(--mark);
    color: var(--muted);
  }
</style>
