<!-- @component A whole note, to read. Its links lead on in the note view. -->
<script lang="ts">
  import type { Place } from "../../core/services/search/reader.ts";
  import { Locks } from "../privacy/locks.svelte.ts";
  import LockSign from "../privacy/LockSign.svelte";
  import Note from "../reading/Note.svelte";
  import { Preview } from "../reading/preview.svelte.ts";
  import { app } from "../ui/app.svelte.ts";
  import { dialog } from "../ui/dialogs.svelte.ts";
  import type { Action } from "../ui/keys.ts";
  import { openNote } from "./open.ts";
  import type { LineRange } from "./trail.svelte.ts";

  const { file, line }: { file: string; line: number | undefined } = $props();

  class FullPreview extends Preview {
    override go(place: Place): void {
      openNote(place);
    }
  }
  const preview = new FullPreview(() => ({ file }));
  const row = { key: "note" };
  const locks = new Locks(
    () => [row],
    () => ({ file, line: 1 }),
  );
  const lock = $derived(preview.reading.value?.private ? locks.of(row) : null);
  let pane: HTMLElement;

  export function actions(): Action[] {
    return preview.actions;
  }

  /** Null until the note is drawn. */
  export function linesInView(): LineRange | null {
    const { top, bottom } = pane.getBoundingClientRect();
    const lines = Array.from(pane.querySelectorAll<HTMLElement>("[data-line]:not(.embed *, .footnotes *)"))
      .filter((block) => block.getBoundingClientRect().bottom > top && block.getBoundingClientRect().top < bottom)
      .map(({ dataset }) => Number(dataset.line) + 1);
    return lines.length > 0 ? [pane.scrollTop > 0 ? lines[0]! : 1, lines.at(-1)!] : null;
  }

  // Editing is the likeliest next step.
  $effect(() => {
    if (preview.reading.value) requestIdleCallback(() => void import("../editor/Editor.svelte"));
  });
  $effect(() => {
    void app.shown;
    if (!dialog.question) pane.focus({ preventScroll: true });
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class="stack" aria-label="Note" tabindex="0" bind:this={pane}>
  {#if lock}<LockSign {lock} spelled />{/if}
  <Note {preview} {line} />
</section>

<style>
  section {
    flex: 1;
    padding: 20px var(--margin) 60px;
    overflow-y: auto;
    outline: 0;
    font-size: var(--prose);
    overflow-wrap: anywhere;
  }
  section > :global(*) {
    flex: none;
  }
  section > :global(div > h2) {
    font-size: 1.6em;
    line-height: 1.3;
  }
</style>
