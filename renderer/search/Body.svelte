<script lang="ts">
  import type { Range } from "../../core/services/search/highlight.ts";
  import Marked from "./Marked.svelte";
  import type { Piece } from "./org-pieces.ts";

  interface Props {
    pieces: readonly Piece[];
    /** Texts to mark. */
    words: readonly string[];
    follow: (link: string) => void;
  }

  const { pieces, words, follow }: Props = $props();
  const pattern = $derived.by(() => {
    const options = words
      .map((word) => word.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
      .sort((a, b) => b.length - a.length);
    return options.length > 0 ? new RegExp(`(?<!\\p{Script=Latin})(?:${options.join("|")})`, "giu") : null;
  });

  function rangesIn(text: string): Range[] {
    return pattern ? Array.from(text.matchAll(pattern), ({ 0: word, index }) => [index, index + word.length]) : [];
  }
</script>

<!-- prettier-ignore -->
{#snippet nodes(list: readonly Piece[])}{#each list as piece, index (index)}{#if typeof piece === "string"}<Marked text={piece} ranges={rangesIn(piece)} />{:else if "link" in piece}<button class="link" title={piece.link} onclick={() => follow(piece.link)}>{piece.label}</button>{:else}<svelte:element this={piece.tag}>{@render nodes(piece.children)}</svelte:element>{/if}{/each}{/snippet}

<div class="stack">{@render nodes(pieces)}</div>

<style>
  div {
    gap: 10px;
    line-height: 1.55;
  }
  div :global(:is(p, blockquote)) {
    white-space: pre-line;
  }
  div :global(:is(ul, ol)) {
    padding-left: 20px;
  }
  div :global(li) {
    margin-block: 3px;
  }
  div :global(h3) {
    margin-top: 4px;
  }
  div :global(blockquote) {
    padding-left: 12px;
    border-left: 3px solid var(--mark);
    color: var(--muted);
  }
  div :global(table) {
    border-collapse: collapse;
  }
  div :global(td) {
    padding: 3px 8px;
    border: 1px solid var(--line);
  }
</style>
