<!-- @component Plays a recording or a film in the folder. For one that is missing or cannot be played, it is nothing. -->
<script lang="ts">
  import { attachmentUrl } from "./attachment-url.ts";
  import { getReading } from "./context.ts";
  import { fileName, kindOf } from "./file-kinds.ts";

  const { url, wiki }: { url: string; wiki?: boolean } = $props();
  const reading = getReading();
  const src = $derived(attachmentUrl({ url, from: reading.file, wiki }));
  let failed = $state("");
  /** A `.webm` or an `.mp4` may hold only sound. */
  let hasPicture = $state(false);
</script>

{#if failed !== src && !reading.paper}
  <svelte:element
    this={kindOf(url) === "audio" ? "audio" : "video"}
    {...{ src, controls: true, preload: "metadata", controlslist: "nodownload nofullscreen noremoteplayback" }}
    class={{ sound: !hasPicture }}
    aria-label={fileName(url)}
    onloadedmetadata={({ currentTarget }: Event) => (hasPicture = (currentTarget as HTMLVideoElement).videoWidth > 0)}
    onerror={() => (failed = src)}
  />
{/if}
