<script lang="ts">
  import type { Understood } from "../../core/notes/captures/syntax.ts";
  import { stampWords } from "../ui/dates.ts";

  const { understood }: { understood: Understood } = $props();
  const tags = $derived(understood.tags.filter((tag) => tag !== "@personal"));
</script>

{#if understood.todo}<span class="chip accent">{understood.todo}</span>{/if}
{#if understood.project}<span class="chip accent">Project {understood.project}</span>{/if}
{#if understood.scheduled}<span class="chip accent">On {stampWords(understood.scheduled)}</span>{/if}
{#if understood.deadline}<span class="chip accent">Due {stampWords(understood.deadline)}</span>{/if}
{#each tags as tag (tag)}<span class="chip">#{tag}</span>{/each}
{#if understood.private}<span class="chip good">Private: no model reads it</span>{/if}
{#each understood.unread as marker, index (index)}<span class="chip warn">{marker} is no date</span>{/each}
