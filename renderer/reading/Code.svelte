<script lang="ts" module>
  import { onDemand } from "./on-demand.svelte.ts";

  const highlighter = onDemand(() => import("./highlight.ts"));
  /** Longer code has no colours, which would hold the window up. */
  const MAX_HIGHLIGHTED_LENGTH = 20_000;
</script>

<script lang="ts">
  import { attempt } from "../ui/toast.svelte.ts";
  import { copy } from "./copy.ts";

  const { code, language, line }: { code: string; language?: string | null; line?: number } = $props();
  const plain = $derived([{ text: code, kind: undefined }]);
  const tokens = $derived(
    language && code.length <= MAX_HIGHLIGHTED_LENGTH ? highlighter.current?.tokensOf(code, language) : plain,
  );
</script>

<figure class="code" data-line={line} aria-busy={!tokens}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <!-- prettier-ignore -->
  <pre tabindex="0">{#each tokens ?? plain as { text, kind }, index (index)}{#if kind}<span class={kind}>{text}</span>{:else}{text}{/if}{/each}</pre>
  <button class="small" aria-label="Copy the code" onclick={() => attempt(() => copy(code))}>Copy</button>
</figure>
