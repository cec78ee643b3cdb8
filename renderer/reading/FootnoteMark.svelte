<!-- @component A footnote's number, which opens its text beside it, so that the reader keeps their place. -->
<script lang="ts">
  import type { RootContent } from "mdast";
  import type { Snippet } from "svelte";
  import { getReading } from "./context.ts";
  import type { Footnote } from "./footnotes.ts";

  const { footnote, nodes }: { footnote: Footnote; nodes: Snippet<[RootContent[]]> } = $props();
  const reading = getReading();
  const id = $props.id();
  let isOpen = $state(false);

  /** Escape closes the footnote, and must not also leave the note. */
  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    event.stopImmediatePropagation();
    document.getElementById(id)?.hidePopover();
    event.preventDefault();
  }
</script>

<svelte:window onkeydowncapture={isOpen ? onkeydown : undefined} />

<!-- prettier-ignore -->
{#if reading.paper}<sup class="footnote">{footnote.number}</sup>{:else}<sup class="footnote"><button popovertarget={id} aria-label="Footnote {footnote.number}">{footnote.number}</button></sup><span {id} class="aside" popover="auto" role="note" onbeforetoggle={({ newState }) => (isOpen = newState === "open")}>{#if isOpen}{@render nodes(footnote.blocks)}{/if}</span>{/if}
