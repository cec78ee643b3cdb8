<script lang="ts">
  import type { Image } from "mdast";
  import { openMenu } from "../ui/dialogs.svelte.ts";
  import Anchor from "./Anchor.svelte";
  import { attachmentUrl } from "./attachment-url.ts";
  import { getReading } from "./context.ts";
  import { fileName, isWeb, kindOf } from "./file-kinds.ts";
  import { pictureActions } from "./picture-text.ts";

  /** In a link, a picture that cannot be shown is only its words. */
  const { node, inLink }: { node: Image; inLink: boolean } = $props();
  const reading = getReading();
  const link = $derived({ url: node.url, from: reading.file, wiki: node.data?.wiki });
  const src = $derived(attachmentUrl(link));
  const name = $derived(node.alt || (isWeb(node.url) ? `Picture at ${URL.parse(node.url)?.host}` : fileName(node.url)));
  let missing = $state("");
</script>

{#if kindOf(node.url) === "picture" && missing !== src}<img
    {src}
    alt={name}
    class={{ sized: node.data?.width }}
    width={node.data?.width}
    loading={reading.paper ? "eager" : "lazy"}
    onerror={() => (missing = src)}
    oncontextmenu={(event) => (event.stopPropagation(), openMenu(event, () => pictureActions(link)))}
  />
{:else if inLink}{name}
{:else if isWeb(node.url)}<Anchor url={node.url}>{name}</Anchor>
{:else}<span class="absent" title="This picture is not in the folder, or cannot be shown.">
    {name.slice(0, 200)}
  </span>{/if}
