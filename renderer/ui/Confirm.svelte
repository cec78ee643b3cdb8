<script lang="ts">
  import type { Confirming } from "./dialogs.svelte.ts";
  import { dispatch } from "./keys.ts";
  import { Query } from "./query.svelte.ts";

  const { question, answer }: { question: Confirming; answer: (value: unknown) => void } = $props();
  // svelte-ignore state_referenced_locally
  let text = $state(question.text);
  const meaning = new Query(() => question.read?.(text ?? ""));

  async function accept(): Promise<void> {
    if (text?.trim() === "" && !question.blank) return;
    const typed = text;
    // Enter may come before the last key has been read, and a slip should be mended here, not typed again.
    const understood = await question.read?.(typed ?? "").catch(() => null);
    if (understood !== null) answer(typed ?? true);
  }
  const agree = { label: "Agree", keys: "Enter", run: accept };
</script>

<svelte:window onkeydown={(event) => dispatch(event, [agree])} />

<h2>{question.title}</h2>
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class="stack" aria-label="What would change" tabindex={question.changes ? 0 : undefined}>
  {#each question.changes ?? [] as { place, before, after, warning }, index (index)}
    <div class="change">
      <p class="caption">{place}</p>
      {#if before}<pre class="bad" data-sign="−"><span class="unseen">Before: </span>{before.trimEnd()}</pre>{/if}
      {#if after}<pre class="good" data-sign="+"><span class="unseen">After: </span>{after.trimEnd()}</pre>{/if}
      {#if warning}<p class="message warn">{warning}</p>{/if}
    </div>
  {/each}
  {#if text !== undefined}<textarea
      class={{ long: question.long, short: question.read ?? question.line }}
      onfocus={({ currentTarget }) => question.line && currentTarget.select()}
      bind:value={text}
      aria-label={question.title}
      data-first></textarea>{/if}
  {#if question.read}<p class={["message", meaning.error ? "warn" : "accent"]} role="status">
      {meaning.error ?? (meaning.value || "Type a date")}
    </p>{/if}
  {#if question.note}<p class="muted">{question.note}</p>{/if}
</section>
<div class="row buttons">
  <button onclick={() => answer(null)}>Cancel</button>
  <button class="primary" onclick={agree.run} data-first>{question.verb}</button>
</div>

<style>
  h2 {
    padding: 18px 20px 8px;
    font-size: 16px;
  }
  section {
    padding: 4px 20px;
    overflow-y: auto;
    outline-offset: -2px;
  }
  .change {
    display: grid;
    gap: 4px;
  }
  pre {
    position: relative;
    padding-left: 36px;
  }
  pre::before {
    position: absolute;
    left: 10px;
    content: attr(data-sign) / "";
    font-weight: 700;
  }
  textarea {
    flex: none;
    min-height: 64px;
    padding: 8px 10px;
    resize: none;
    field-sizing: content;
  }
  .long {
    min-height: 140px;
  }
  .short {
    min-height: 0;
  }
  .buttons {
    justify-content: end;
    padding: 14px 20px 18px;
  }
</style>
