<!-- @component Draws nodes of a note's tree. Every string in them becomes text, or an attribute's value. -->
<script lang="ts" module>
  import type { Nodes } from "mdast";

  const TAGS: Partial<Record<Nodes["type"], string>> = {
    strong: "b",
    emphasis: "i",
    delete: "s",
    underline: "u",
    highlight: "mark",
    subscript: "sub",
    superscript: "sup",
    keyboard: "kbd",
    group: "span",
  };
  /** The colours of callouts, by Obsidian's kinds and their aliases. */
  const TONES = Object.entries({
    good: /^(?:tip|hint|important|success|check|done)$/,
    warn: /^(?:question|help|faq|warning|caution|attention)$/,
    bad: /^(?:failure|fail|missing|danger|error|bug)$/,
    plain: /^(?:quote|cite|proof)$/,
    none: /^(?:drawer|export)$/,
  });
</script>

<script lang="ts">
  import type { Blockquote, List, Table } from "mdast";
  import { stampWords } from "../ui/dates.ts";
  import Anchor from "./Anchor.svelte";
  import { citationTitle, citationWords } from "./cite.ts";
  import Code from "./Code.svelte";
  import { getReading } from "./context.ts";
  import Embed from "./Embed.svelte";
  import { kindOf } from "./file-kinds.ts";
  import FootnoteMark from "./FootnoteMark.svelte";
  import Marked from "./Marked.svelte";
  import Maths from "./maths/Maths.svelte";
  import Picture from "./Picture.svelte";
  import { plainText } from "./plain-text.ts";
  import Player from "./Player.svelte";
  import Tag from "./Tag.svelte";

  const { list }: { list: readonly Nodes[] } = $props();
  const reading = getReading();

  /** On paper a date needs its year, even this one. */
  function rangeWords(stamps: string): string {
    const words = (stamp: string): string => (reading.paper ? stamp.replaceAll(/[<>[\]]/g, "") : stampWords(stamp));
    return stamps
      .split(/(?<=[>\]])--/)
      .map(words)
      .join(" – ");
  }

  function isEmpty(nodes: readonly Nodes[]): boolean {
    return nodes.every((node) => node.type === "hidden" || (node.type === "text" && node.value.trim() === ""));
  }
</script>

<!-- White space between inline nodes would show, so these are not to be laid out. -->
<!-- prettier-ignore -->
{#snippet nodes(all: readonly Nodes[], inLink = false)}{#each all as node, index (index)}{#if node.type === "text"}<Marked text={node.value} ranges={reading.marksIn(node.value)} />{:else if node.type === "link"}<Anchor url={node.url} wiki={node.data?.wiki}>{#if isEmpty(node.children)}{node.url}{:else}{@render nodes(node.children, true)}{/if}</Anchor>{#if kindOf(node.url) && kindOf(node.url) !== "picture"}<Player url={node.url} wiki={node.data?.wiki} />{/if}{:else if node.type === "image"}<Picture {node} {inLink} />{:else if TAGS[node.type] && "children" in node}<svelte:element this={TAGS[node.type]} class={node.type === "highlight" ? node.type : undefined}>{@render nodes(node.children, inLink)}</svelte:element>{:else}{@render other(node)}{/if}{/each}{/snippet}

{#snippet other(node: Nodes)}
  {#if node.type === "inlineCode"}<code>{node.value}</code>
  {:else if node.type === "paragraph"}
    {#if !isEmpty(node.children)}
      <svelte:element
        this={node.children.some(({ type }) => type === "embed") ? "div" : "p"}
        class={["paragraph", node.data?.role && `as-${node.data.role}`]}
        dir="auto"
        data-line={node.data?.line}
      >
        {@render nodes(node.children)}
      </svelte:element>
    {/if}
  {:else if node.type === "break"}<br />
  {:else if node.type === "maths"}<Maths tex={node.value} note={reading.note} display={node.display} />
  {:else if node.type === "latexCommand"}
    {#if node.value.length > 2}<Maths tex={node.value} note={reading.note} bare />{:else}{node.value}{/if}
  {:else if node.type === "tag"}{#if reading.paper}<span class="tag">#{node.value}</span>{:else}<Tag
        name={node.value}
        class="tag"
      />{/if}
  {:else if node.type === "timestamp"}<time title={node.value}>{rangeWords(node.value)}</time>
  {:else if node.type === "cookie"}<span class="state">{node.value}</span>
  {:else if node.type === "state"}<span class={["state", { open: node.done === false }]}>{node.value}</span>
  {:else if node.type === "citation"}
    <cite title={citationTitle(node, reading.references)}>{citationWords(node, reading.references)}</cite>
  {:else if node.type === "footnoteReference" || node.type === "inlineFootnote"}
    {const footnote = $derived(reading.footnotes.of(node))}
    {#if footnote}<FootnoteMark {footnote} {nodes} />
    {:else}<sup class="footnote" title="This footnote has no text.">{plainText(node)}</sup>{/if}
  {:else if node.type === "footnoteDefinition"}
    {#if !reading.footnotes.isListed(node)}
      <div class="stray">
        <sup>{node.label}</sup>
        <div>{@render nodes(node.children)}</div>
      </div>
    {/if}
  {:else if node.type === "embed"}<Embed {node} />
  {:else if node.type === "heading"}
    <svelte:element
      this={`h${Math.min(Math.max(3, 3 + node.depth - reading.note.topLevel), 6)}`}
      dir="auto"
      data-line={node.data?.line}
    >
      {@render nodes(node.children)}
    </svelte:element>
  {:else if node.type === "list"}{@render items(node)}
  {:else if node.type === "blockquote"}{@render quote(node)}
  {:else if node.type === "code"}<Code code={node.value} language={node.lang} line={node.data?.line} />
  {:else if node.type === "table"}{@render table(node)}
  {:else if node.type === "thematicBreak"}<hr />{/if}
{/snippet}

{#snippet items(node: List)}
  <svelte:element this={node.ordered ? "ol" : "ul"} start={node.start}>
    {#each node.children as item, index (index)}
      {const { line, mark = " " } = $derived(item.data ?? {})}
      <li class={{ box: typeof item.checked === "boolean", done: item.checked }} data-line={line}>
        {#if typeof item.checked === "boolean"}
          <input
            type="checkbox"
            checked={item.checked}
            indeterminate={!/[ x]/i.test(mark)}
            disabled={line === undefined}
            aria-label={plainText(item.children[0] ?? item) || "Item"}
            onclick={(event) => (event.preventDefault(), reading.tick(line ?? 0))}
          />
        {/if}
        {@render nodes(item.children)}
      </li>
    {/each}
  </svelte:element>
{/snippet}

{#snippet quote({ data, children }: Blockquote)}
  {const [title, ...rest] = $derived(children)}
  {#if data?.callout && title?.type === "paragraph"}
    {const { kind, fold } = $derived(data.callout)}
    {const classes = $derived(["callout", `tone-${TONES.find(([, kinds]) => kinds.test(kind))?.[0] ?? "accent"}`])}
    {#if fold}
      <details class={classes} open={fold === "open" || !!reading.paper} data-line={data.line}>
        <summary class="title">{@render nodes(title.children)}</summary>
        {@render nodes(rest)}
      </details>
    {:else}
      <div class={classes} role="note" data-line={data.line}>
        <p class="title">{@render nodes(title.children)}</p>
        {@render nodes(rest)}
      </div>
    {/if}
  {:else if data?.block === "center"}<div class="centred" data-line={data.line}>{@render nodes(children)}</div>
  {:else}<blockquote data-line={data?.line}>{@render nodes(children)}</blockquote>{/if}
{/snippet}

{#snippet table({ data, children, align }: Table)}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="table" tabindex="0" data-line={data?.line}>
    <table>
      {#each data?.headless ? [[], children] : [children.slice(0, 1), children.slice(1)] as rows, part (part)}
        <svelte:element this={part === 0 ? "thead" : "tbody"}>
          {#each rows as row, at (at)}
            <tr class={{ ruled: data?.rules?.includes(at + (data.headless ? 0 : part)) }}>
              {#each row.children as cell, column (column)}
                <svelte:element
                  this={part === 0 && cell.children.length > 0 ? "th" : "td"}
                  style:text-align={align?.[column]}
                >
                  {@render nodes(cell.children)}
                </svelte:element>
              {/each}
            </tr>
          {/each}
        </svelte:element>
      {/each}
    </table>
  </div>
{/snippet}

{@render nodes(list)}
