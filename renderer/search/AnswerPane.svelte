<script lang="ts">
  import Excerpt from "../reading/Excerpt.svelte";
  import SourceLink from "../reading/SourceLink.svelte";
  import { stampWords } from "../ui/dates.ts";
  import Keyword from "../ui/Keyword.svelte";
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
    <p class="row small source">
      {#if replaced}<span class="chip warn">Replaced</span>
      {:else if role === "later"}<span class="chip warn">Later</span>
      {:else if role === "earlier"}<span class="chip">Earlier</span>{/if}
      {#if date}<b>{stampWords(date)}</b>{:else}<span class="muted">Undated</span>{/if}
      <SourceLink {file} {path} {page} line={matchLine} />
    </p>
    {#if passage.lead}<p class="text muted"><Excerpt text={passage.lead} /></p>{/if}
    <p class={["text", { matches: marks.length === 0 }]}>
      {#if passage.todo}<Keyword todo={passage.todo} done />{" "}{/if}<Excerpt
        text={passage.text}
        ranges={marks.length > 0 ? marks : passage.highlights}
      />
    </p>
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
  .source > :is(b, span) {
    flex: none;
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
