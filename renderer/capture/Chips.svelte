<script lang="ts">
  import type { ParsedCapture } from "../../core/notes/captures/syntax.ts";
  import { stampWords } from "../ui/dates.ts";

  interface Props {
    understood: ParsedCapture;
    /** Words that the user has turned back into text. */
    kept: readonly string[];
    /** Turns words into text, or back. */
    toggle: (words: readonly string[]) => void;
  }

  const { understood, kept, toggle }: Props = $props();
  const tags = $derived(understood.tags.filter((tag) => tag !== "@personal"));
  const { scheduled, deadline, recurrence, priority } = $derived(understood);
  const later = (role: string): string => (recurrence?.role === role ? `, then ${recurrence.words}` : "");
  const read = $derived(
    Object.entries({
      scheduled: scheduled && `On ${stampWords(scheduled)}${later("scheduled")}`,
      deadline: deadline && `Due ${stampWords(deadline)}${later("deadline")}`,
      priority: priority && `Priority ${priority}`,
    }),
  );
</script>

{#snippet chip(label: string, words: readonly string[], hint: string, isRead: boolean)}
  <button
    class={["chip", { accent: isRead }]}
    title={hint}
    tabindex="-1"
    onmousedown={(event) => event.preventDefault()}
    onclick={() => toggle(words)}
  >
    {label}
  </button>
{/snippet}

{#if understood.todo}<span class="chip accent">{understood.todo}</span>{/if}
{#if understood.project}<span class="chip accent">Project {understood.project}</span>{/if}
{#each read as [role, label] (role)}
  {const words = $derived(understood.taken.filter(({ as }) => as === role).map((taken) => taken.words))}
  {#if label}{@render chip(label, words, `Keep “${words.join(" … ")}” as text`, true)}{/if}
{/each}
{#each kept as words (words)}{@render chip(`“${words}” is text`, [words], "Read it again", false)}{/each}
{#each tags as tag (tag)}<span class="chip">#{tag}</span>{/each}
{#each understood.remarks as remark, index (index)}<span class="chip warn">{remark}</span>{/each}

<style>
  button {
    min-height: 0;
    border: 0;
  }
  button,
  .warn {
    max-width: 100%;
  }
</style>
