<!-- @component A link. Unlike a button it wraps with its sentence. The window never navigates. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { getReading } from "./context.ts";
  import { isWeb } from "./file-kinds.ts";

  const { url, wiki, children }: { url: string; wiki?: boolean; children: Snippet } = $props();
  const reading = getReading();
  const address = $derived(url.replace(/^doi:/i, "https://doi.org/"));

  function onclick(event: MouseEvent): void {
    event.preventDefault();
    reading.follow({ url: address, from: reading.file, wiki });
  }
</script>

<!-- prettier-ignore -->
<a href={isWeb(address) ? address : reading.paper ? undefined : "#link"} class={{ web: isWeb(address) }} title={url.startsWith("id:") ? undefined : url.slice(0, 300)} draggable="false" {onclick}>{@render children()}</a>
