<script lang="ts">
  import Excerpt from "../reading/Excerpt.svelte";
  import { call } from "../ui/bridge.ts";
  import { stampWords } from "../ui/dates.ts";
  import { attempt } from "../ui/toast.svelte.ts";
  import type { Asking } from "./asking.svelte.ts";

  const { asking }: { asking: Asking } = $props();
  const { answer } = $derived(asking);
  const passages = $derived(answer?.kind === "agenda" || answer?.kind === "period" ? [] : asking.citations);
  /** Under a short answer, what it does not rest on is set apart. */
  const firstOther = $derived(answer?.covered ? passages.findIndex(({ role }) => role === "closest") : -1);
  const credit = $derived.by(() => {
    if (answer?.kind === "quoted") return `In your notes’ own words${answer.by ? `, chosen by ${answer.by}` : ""}.`;
    if (answer?.kind === "agenda") return "From your agenda.";
    return answer && !answer.covered ? "Private entries are never read for an answer. Search still finds them." : "";
  });
</script>

<h2>{asking.question}</h2>
<div class="stack" aria-live="polite" aria-busy={asking.running}>
  {#if asking.error}<p class="message bad">{asking.error}</p>
  {:else if answer}<p class={{ answer: answer.covered }}><Excerpt text={answer.answer} /></p>
  {:else if asking.running}<p class="muted">
      {passages.length > 0 ? "These passages come closest. Reading them for a short answer…" : "Searching your notes…"}
    </p>
  {:else}<p class="muted">Stopped.</p>{/if}
  {#if credit}<p class="muted small">{credit}</p>{/if}
</div>
{#each passages as passage, index (index)}
  {const { file, page, matchLine, date, path, role, replaced, marks } = $derived(passage)}
  {#if index === firstOther}<p class="muted small">Other close passages</p>{/if}
  <blockquote class={{ answering: role === "answer" }}>
    <p class="small">
      {#if replaced}<span class="chip warn">Replaced</span>
      {:else if role === "later"}<span class="chip warn">Later</span>
      {:else if role === "earlier"}<span class="chip">Earlier</span>{/if}
      <b>{date ? stampWords(date) : "Undated"}</b>
      <span class="muted"><Excerpt text={path.slice(-2).join(" › ")} /></span>
    </p>
    {#if passage.lead}<p class="text muted"><Excerpt text={passage.lead} /></p>{/if}
    <p class={["text", { matches: marks.length === 0 }]}>
      {#if passage.todo}<span class="chip">{passage.todo}</span>{" "}{/if}<Excerpt
        text={passage.text}
        ranges={marks.length > 0 ? marks : passage.highlights}
      />
    </p>
    <button class="link small" onclick={() => attempt(() => call("open note", { file, line: page ?? matchLine }))}>
      {file}{page ? `, page ${page}` : `:${matchLine}`}
    </button>
  </blockquote>
{/each}

<style>
  .answer {
    font-size: 15px;
    line-height: 1.5;
    white-space: pre-line;
  }
  blockquote {
    padding-left: 12px;
    border-left: 3px solid var(--line);
  }
  .answering {
    border-color: var(--mark);
  }
  .text {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  /* The question's own words must not look like its answer. */
  .matches :global(mark) {
    background: none;
    color: inherit;
    font-weight: 600;
  }
</style>
