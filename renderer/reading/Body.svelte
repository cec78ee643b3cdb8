<!-- @component A note's properties, text, footnotes and references. Its sizes follow the font size around it. -->
<script lang="ts">
  import type { RootContent } from "mdast";
  import { tick as drawn } from "svelte";
  import { attempt } from "../ui/toast.svelte.ts";
  import Anchor from "./Anchor.svelte";
  import { referenceWords } from "./cite.ts";
  import { type Reading, setReading } from "./context.ts";
  import type { NoteDocument } from "./document.ts";
  import { Footnotes } from "./footnotes.ts";
  import Lazy from "./Lazy.svelte";
  import { wordFinder } from "./marks.ts";
  import Nodes from "./Nodes.svelte";
  import { plainText } from "./plain-text.ts";
  import { propertiesOf } from "./properties.ts";
  import "./prose.css";
  import { type Shown, tick } from "./read-source.ts";

  interface Props {
    shown: Pick<Shown, "file" | "part" | "title" | "firstLine" | "references">;
    note: NoteDocument;
    follow: Reading["follow"];
    /** Texts to mark. */
    words?: readonly string[];
    /** A line of the file to scroll to. */
    reveal?: { line: number } | undefined;
    /** For an embed: the only blocks to show. */
    only?: RootContent[] | undefined;
    chain?: Reading["chain"];
    paper?: Reading["paper"];
  }

  const MAX_KEPT_PIECES = 40;
  const LINE_LENGTH = 70;

  const { shown, note, follow, words = [], reveal, only, chain, paper }: Props = $props();
  const footnotes = $derived(new Footnotes(note));
  const file = $derived(shown.file);
  const isWhole = $derived(shown.part.line === undefined);
  const ownChain = $derived(chain ?? [`${file}:${shown.part.line ?? ""}:`]);
  const marksIn = $derived(wordFinder(words));
  setReading({
    get note() {
      return note;
    },
    get footnotes() {
      return footnotes;
    },
    get file() {
      return file;
    },
    get references() {
      return shown.references;
    },
    get chain() {
      return ownChain;
    },
    get paper() {
      return paper;
    },
    marksIn: (text) => marksIn(text),
    follow: (link) => follow(link),
    tick: (line) => void attempt(() => tick(shown, note, line)),
  });

  const properties = $derived(chain ? [] : propertiesOf(note));
  const references = $derived(
    Object.values(chain ? {} : shown.references)
      .map((reference) => ({ words: referenceWords(reference), url: reference.url }))
      .sort((a, b) => a.words.localeCompare(b.words)),
  );

  /** Without a first heading that only repeats the title, and Org's "Footnotes" once they have moved to the list. */
  function blocksOf(piece: number): RootContent[] {
    const blocks = note.blocks(piece);
    return blocks.filter((block, at) => {
      if (block.type !== "heading") return true;
      if (piece === 0 && at === 0 && isWhole && plainText(block) === shown.title) return false;
      const next = blocks.slice(at + 1).find((each) => !footnotes.isListed(each));
      const isEmptied = next !== blocks[at + 1] && (!next || next.type === "heading");
      return !(isEmptied && plainText(block) === "Footnotes");
    });
  }

  let body: HTMLElement | undefined = $state();
  let wanted = $state(-1);

  async function scrollTo(fileLine: number): Promise<void> {
    const line = fileLine - shown.firstLine;
    wanted = note.pieces.findLastIndex((piece) => piece.line <= line);
    await drawn();
    const blocks = body
      ?.querySelectorAll(":scope > .piece")
      [wanted]?.querySelectorAll<HTMLElement>("[data-line]:not(.embed *)");
    const block = [...(blocks ?? [])].findLast(({ dataset }) => Number(dataset.line) <= line);
    block?.scrollIntoView({ block: "start" });
    block?.animate({ backgroundColor: ["var(--mark)", "transparent"] }, 1200);
  }

  $effect(() => {
    if (reveal && reveal.line > 1) void attempt(() => scrollTo(reveal.line));
  });
</script>

<div class="prose" bind:this={body}>
  {#if properties.length > 0}
    <dl class="properties" aria-label="Properties">
      {#each properties as { name, values }, index (index)}
        <dt>{name}</dt>
        <dd>
          {#each values as value, at (at)}{at > 0 ? ", " : ""}<Nodes list={value} />{/each}
        </dd>
      {/each}
    </dl>
  {/if}
  {#if only}<Nodes list={only} />
  {:else}
    {#each note.pieces as { text }, index (index)}
      <Lazy
        lines={Math.ceil(text.length / LINE_LENGTH) * 2}
        eager={index === 0 || index === wanted || !!paper}
        sheds={note.pieces.length > MAX_KEPT_PIECES}
      >
        <Nodes list={blocksOf(index)} />
      </Lazy>
    {/each}
    {#if !footnotes.isEmpty}
      <Lazy lines={2} eager={!note.isLong || !!paper} sheds={false}>
        {const all = $derived(footnotes.all)}
        {#if all.length > 0}
          <ol class="footnotes" aria-label="Footnotes">
            {#each all as { number, blocks } (number)}<li><Nodes list={blocks} /></li>{/each}
          </ol>
        {/if}
      </Lazy>
    {/if}
  {/if}
  {#if references.length > 0}
    <ul class="references" aria-label="References">
      {#each references as { words: text, url }, index (index)}
        <li>
          {text}
          {#if url}<Anchor {url}>{url.replace(/^https?:\/\//, "")}</Anchor>{/if}
        </li>
      {/each}
    </ul>
  {/if}
</div>
