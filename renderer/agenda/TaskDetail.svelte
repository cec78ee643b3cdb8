<!-- @component What the side pane says of a row of the agenda. -->
<script lang="ts">
  import { isOrgFile } from "../../core/formats/org/file-names.ts";
  import Excerpt from "../reading/Excerpt.svelte";
  import Note from "../reading/Note.svelte";
  import type { Preview } from "../reading/preview.svelte.ts";
  import { stampWords } from "../ui/dates.ts";
  import { type Line, trailOf } from "./rows.ts";

  const { line, preview }: { line: Line; preview: Preview } = $props();
  const { task, state, event, reason, title, time, note } = $derived(line);
  // What is read for a checkbox is the section around it, whose title is not the task's.
  const isCheckbox = $derived(!!task?.todo && !isOrgFile(task.file) && !preview.followed);
</script>

{#if event || isCheckbox}
  <div>
    <p class="muted small"><Excerpt text={event ? event.calendar : task ? trailOf(task).join(" › ") : ""} /></p>
    <h2><Excerpt text={title} file={line.file} /></h2>
  </div>
{/if}
{#if event}
  <p>{[time || "All day", note].filter(Boolean).join(", ")}</p>
  {#if event.location}<p>{event.location}</p>{/if}
  <p class="muted small">Memex only reads this calendar.</p>
{:else}
  <Note {preview} headless={isCheckbox}>
    {#if reason}<p class="message warn">{reason}</p>{/if}
    {#if task?.scheduled}<p>Scheduled for {stampWords(task.scheduled)}</p>{/if}
    {#if task?.deadline}<p>Due {stampWords(task.deadline)}</p>{/if}
    {#if state === "stuck"}
      <p class="message warn">This project has no next action. Let the model draft one, or write your own.</p>
    {:else if state}<p class="message good">Nothing is left to do here. Archive it, or add a step.</p>{/if}
    {#if task && !task.editable}<p class="muted small">Memex cannot change this here. Open it in your editor.</p>{/if}
  </Note>
{/if}
