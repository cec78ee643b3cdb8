<!-- @component Names the note and section that a quote is from, and opens it there. -->
<script lang="ts">
  import { openPlace } from "../note/open.ts";
  import { placeWords } from "../ui/places.ts";
  import { attempt } from "../ui/toast.svelte.ts";
  import Excerpt from "./Excerpt.svelte";

  /** `page` is in a PDF. */
  const { file, path, line, page }: { file: string; path: readonly string[]; line: number; page?: number | undefined } =
    $props();
</script>

<button
  class="link small"
  title={page ? file : `${file}:${line}`}
  onclick={() => attempt(() => openPlace({ file, line: page ?? line }))}
>
  <Excerpt text={placeWords(file, path.toSpliced(1, path.length - 2))} />{page ? `, page ${page}` : ""}
</button>

<style>
  .link.link {
    flex: 0 1 auto;
    max-width: 100%;
    overflow: clip;
    text-overflow: ellipsis;
    white-space: nowrap;
    text-decoration-color: transparent;
  }
  .link.link:hover {
    text-decoration-color: currentColor;
  }
</style>
