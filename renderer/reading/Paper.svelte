<!-- @component A note as it is printed. While it is mounted, nothing else in the window prints. -->
<script lang="ts">
  import Body from "./Body.svelte";
  import type { NoteDocument } from "./document.ts";
  import Excerpt from "./Excerpt.svelte";
  import type { Shown } from "./read-source.ts";

  const { shown, note, title }: { shown: Shown; note: NoteDocument; title: string } = $props();
</script>

<article class="paper">
  <h1><Excerpt text={title} file={shown.file} {note} /></h1>
  <Body {shown} {note} paper={{ isPrivate: shown.private }} follow={() => {}} />
  {#if shown.truncated}<p class="muted">This is only the start of the note.</p>{/if}
</article>

<style>
  /* It is laid out off the screen, as fonts load only for text that is. */
  @media screen {
    .paper {
      position: fixed;
      top: 0;
      right: 200vw;
      width: 640px;
      visibility: hidden;
    }
  }
  @page {
    margin: 20mm;
    @bottom-center {
      color: #5d5d6b;
      font: 9pt system-ui;
      content: counter(page);
    }
  }
  @media print {
    :global(:root:has(.paper)) {
      color-scheme: only light;
    }
    :global(body:has(> .paper)) {
      height: auto;
      overflow: visible;
      background: none;
    }
    :global(body:has(> .paper) > :not(.paper)) {
      display: none !important;
    }
  }
  .paper {
    font-size: 10.5pt;
    print-color-adjust: exact;
    h1 {
      margin-bottom: 0.7em;
      font-size: 1.7em;
      line-height: 1.25;
    }
    :global {
      .prose .code pre {
        white-space: pre-wrap;
      }
      .prose .code button {
        display: none;
      }
      .prose a:not(.web) {
        color: inherit;
        text-decoration: none;
      }
      :is(tr, img) {
        break-inside: avoid;
      }
    }
  }
</style>
