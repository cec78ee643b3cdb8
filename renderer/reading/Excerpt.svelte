<!-- @component A title, a snippet or a passage of a note, with its formulas drawn and its matches marked. -->
<script lang="ts">
  import type { Range } from "../../core/services/search/highlight.ts";
  import type { NoteDocument } from "./document.ts";
  import { excerptParts } from "./excerpt.ts";
  import Marked from "./Marked.svelte";
  import Maths from "./maths/Maths.svelte";

  interface Props {
    text: string;
    /** Its name tells the syntax. Leave it out for a passage, which has no markup left but its formulas. */
    file?: string | undefined;
    ranges?: readonly Range[];
    note?: NoteDocument;
  }

  const { text, file, ranges = [], note }: Props = $props();
</script>

<!-- prettier-ignore -->
{#each excerptParts(text, ranges, file) as part, index (index)}{#if "tex" in part}<Maths tex={part.tex} {note} />{:else}<Marked {...part} />{/if}{/each}
