<!-- @component Draws its content once it comes near the screen, and keeps room for it until then. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    /** A guess at its height. */
    lines: number;
    /** It is drawn wherever it is. */
    eager: boolean;
    /** It is taken away again once it is far, so that a huge note holds few elements. */
    sheds: boolean;
    children: Snippet;
  }

  const { lines, eager, sheds, children }: Props = $props();
  let isNear = $state(false);
  let height = $state(0);
  const isDrawn = $derived(eager || isNear);

  function watch(element: HTMLElement): () => void {
    const margins = { rootMargin: "1500px 0px", scrollMargin: "1500px" };
    const observer = new IntersectionObserver((changes) => {
      const { isIntersecting, boundingClientRect } = changes.at(-1)!;
      if (isNear) height = boundingClientRect.height;
      isNear = isIntersecting || (isNear && !sheds);
    }, margins);
    observer.observe(element);
    return () => observer.disconnect();
  }
</script>

<div class="piece" style:height={isDrawn ? null : height ? `${height}px` : `${lines}lh`} {@attach watch}>
  {#if isDrawn}{@render children()}{/if}
</div>
