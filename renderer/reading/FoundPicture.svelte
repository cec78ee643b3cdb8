<!-- @component A picture that search has found, to stand above its text, with the way to the note that holds it. -->
<script lang="ts">
  import type { Place } from "../../core/services/search/reader.ts";
  import { openMenu } from "../ui/dialogs.svelte.ts";
  import { attempt } from "../ui/toast.svelte.ts";
  import { attachmentUrl } from "./attachment-url.ts";
  import { copy } from "./copy.ts";
  import { fileName } from "./file-kinds.ts";
  import { pictureActions } from "./picture-text.ts";

  interface Props {
    file: string;
    holder: Place;
    text: string;
    go: (place: Place) => void;
  }

  const { file, holder, text, go }: Props = $props();
  const link = $derived({ url: `file:./${file}`, from: "root.org" });
  let missing = $state("");
</script>

{#if missing !== file}
  <img
    src={attachmentUrl(link)}
    alt={fileName(file)}
    onerror={() => (missing = file)}
    oncontextmenu={(event) => openMenu(event, () => pictureActions(link))}
  />
{/if}
<p class="row wrap">
  {#if text}<button onclick={() => attempt(() => copy(text))}>Copy the text</button>{/if}
  <button onclick={() => go(holder)}>Go to its note</button>
</p>

<style>
  img {
    align-self: start;
    justify-self: start;
    max-width: 100%;
    max-height: 40vh;
    border: 1px solid var(--line);
    border-radius: 6px;
  }
</style>
