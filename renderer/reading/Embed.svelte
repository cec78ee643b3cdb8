<!-- @component Another note, or a section or a block of one, shown in place. Any other file is a link. -->
<script lang="ts">
  import type { Nodes, RootContent } from "mdast";
  import { call } from "../ui/bridge.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import Anchor from "./Anchor.svelte";
  import Body from "./Body.svelte";
  import { getReading } from "./context.ts";
  import { lastDocument } from "./document.ts";
  import { isWeb, kindOf } from "./file-kinds.ts";
  import { type Embed, nodesIn } from "./nodes.ts";
  import Player from "./Player.svelte";
  import { readSource } from "./read-source.ts";

  const MAX_DEPTH = 3;
  const NOTE = /\.(?:org|md|markdown|txt)$/i;

  const { node }: { node: Embed } = $props();
  const reading = getReading();
  const url = $derived(node.url);
  const wiki = $derived(node.data?.wiki);
  const blockId = $derived(/\^([\w-]+)$/.exec(url)?.[1]);

  const found = new LiveQuery(async () => {
    const [link, from, { chain }] = [url, reading.file, reading];
    if (isWeb(link)) return { exists: true };
    const { place, file } = await call("resolve", { link, from, wiki });
    if (!place || !NOTE.test(place.file)) return { exists: !!(place ?? file) };
    const target = /[#^]|::|^id:/.test(link) ? place : { file: place.file };
    const key = `${place.file}:${"line" in target ? place.line : ""}:${blockId ?? ""}`;
    const isShown = chain.length <= MAX_DEPTH && !chain.includes(key);
    return { exists: true, key, shown: isShown ? await readSource(target) : undefined };
  });
  const shown = $derived(found.value?.shown);
  const documentOf = lastDocument();
  const note = $derived(shown && documentOf(shown.source));
  // Paper leaves the computer, and the note that is printed may give no sign of what it embeds.
  const isWithheld = $derived(shown?.private && reading.paper && !reading.paper.isPrivate);

  /** The item or the block that has a name. On a line of its own, a name is that of the block above. */
  function named(blocks: RootContent[], name: string): RootContent[] {
    const isName = (each: Nodes): boolean => each.type === "hidden" && each.blockId === name;
    const at = blocks.findIndex((block) => [...nodesIn(block)].some(isName));
    const block = blocks[at];
    if (block?.type === "paragraph" && block.children.length === 1) return blocks.slice(Math.max(0, at - 1), at);
    if (block?.type !== "list") return block ? [block] : [];
    const item = [...nodesIn(block)]
      .filter((each) => each.type === "listItem")
      .findLast((each) => [...nodesIn(each)].some(isName));
    return [{ ...block, children: item ? [item] : block.children }];
  }

  const only = $derived(note && blockId ? named(note.tree.children, blockId) : undefined);
  /** A heading that has been renamed still leads to its file, which is not what was embedded. */
  const isStale = $derived(only ? only.length === 0 : !!shown && !shown.headed && /#./.test(url) && wiki);
  const remark = $derived.by(() => {
    if (/\.(?:base|canvas)(?:#|$)/i.test(url)) return "Shown only in Obsidian";
    if (isStale) return "That part is no longer in the note";
    return found.error ?? (found.value && !found.value.exists ? "Not in this folder" : "");
  });
</script>

{#if isWithheld}<span class="absent">Private note</span>
{:else if shown && note && !isStale}
  <div class="embed">
    <p class="from">
      <Anchor {url} {wiki}>
        {blockId ? node.label.replace(/(?: > )?\^[\w-]+$/, "") || shown.title : wiki ? node.label : shown.title}
      </Anchor>
      {#if shown.private}<span class="chip good">Private</span>{/if}
    </p>
    <Body
      {shown}
      {note}
      {only}
      chain={[...reading.chain, found.value?.key ?? ""]}
      paper={reading.paper}
      follow={reading.follow}
    />
  </div>
{:else}
  <span class="file" aria-busy={!found.value && !found.error}>
    <Anchor {url} {wiki}>{node.label}</Anchor>{#if remark}<span class="remark">{remark}</span>{/if}
  </span>
  {#if kindOf(url)}<Player {url} {wiki} />{/if}
{/if}
