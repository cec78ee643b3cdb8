<script lang="ts" module>
  import { onDemand } from "../on-demand.svelte.ts";
  import "./maths.css";

  const katex = onDemand(() => import("./katex.ts"));
</script>

<script lang="ts">
  import type { NoteDocument } from "../document.ts";

  interface Props {
    tex: string;
    /** For its macros and the numbers of its equations. */
    note?: NoteDocument | undefined;
    display?: boolean;
    /** It has no delimiters and may not be LaTeX at all, so it is ordinary text if it cannot be drawn. */
    bare?: boolean;
  }

  const { tex, note, display = false, bare = false }: Props = $props();
  const needsDisplay = $derived(!bare && /\\tag|\\begin\{(?:equation|align|gather)\*?\}/.test(tex));
  const result = $derived(katex.current?.drawn({ tex, display: display || needsDisplay, lenient: !bare, note }));
  // `\relax` or `\quad` would vanish from a sentence about them.
  const isLost = $derived(
    bare &&
      typeof result === "object" &&
      !tex.includes("{") &&
      !result.querySelector(".katex-html")?.textContent.trim(),
  );
</script>

<!-- A wide formula scrolls, and so must take the focus. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
{#if result === undefined}<span class={["maths", "waiting", { display }]} aria-busy="true">{tex}</span>
{:else if typeof result === "object" && !isLost}<span
    class={["maths", { display }]}
    tabindex={display ? 0 : undefined}
    {@attach (span) => span.replaceChildren(result)}
  ></span>
{:else if bare}{tex}
{:else}<code class={["maths", "failed", { display }]} title="This cannot be drawn. {result}">{tex.trim()}</code>{/if}
