<!-- @component A title or a snippet of a note, with its formulas drawn and its matches marked. -->
<script lang="ts">
  import type { Range } from "../../core/services/search/highlight.ts";
  import type { NoteDocument } from "./document.ts";
  import { excerptParts } from "./excerpt.ts";
  import Marked from "./Marked.svelte";
  import { wordFinder } from "./marks.ts";
  import Maths from "./maths/Maths.svelte";

  interface Props {
    text: string;
    /** Its name tells the syntax. */
    file: string;
    ranges?: readonly Range[];
    note?: NoteDocument;
  }

  const { text, file, ranges = [], note }: Props = $props();
  const parts = $derived(excerptParts(text, file));
  const marksIn = $derived(wordFinder(ranges.map((range) => text.slice(...range))));
</script>

<!-- prettier-ignore -->
{#if parts}{#each parts as part, index (index)}{#if "tex" in part}<Maths tex={part.tex} {note} />{:else}<Marked text={part.text} ranges={marksIn(part.text)} />{/if}{/each}{:else}<Marked {text} {ranges} />{/if}
