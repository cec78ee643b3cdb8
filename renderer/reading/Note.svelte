<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Hit } from "../../core/services/search/hit.ts";
  import { NEIGHBOUR_TITLES } from "../../core/services/search/neighbour-titles.ts";
  import { stampWords } from "../ui/dates.ts";
  import { placeWords } from "../ui/places.ts";
  import { attempt } from "../ui/toast.svelte.ts";
  import Body from "./Body.svelte";
  import Excerpt from "./Excerpt.svelte";
  import FoundPicture from "./FoundPicture.svelte";
  import { graph, type Preview } from "./preview.svelte.ts";
  import Tag from "./Tag.svelte";

  interface Props {
    preview: Preview;
    words?: readonly string[];
    /** A line of the file to scroll to. */
    line?: number | undefined;
    /** The view around it shows its title. */
    headless?: boolean;
    children?: Snippet;
  }

  const { preview, words = [], line, headless = false, children }: Props = $props();
  const asked = $derived(line === undefined || preview.followed ? undefined : { line });
  const note = $derived(preview.reading.value);
  const reveal = $derived(preview.revealed && preview.revealed.target === note?.target ? preview.revealed : asked);
  const around = $derived(preview.neighbours.value);
  const place = $derived.by(() => {
    const { file = "", path = [], kind, headed, holder } = note ?? {};
    if (holder) return `Picture in ${placeWords(holder.file, path)}`;
    // The folders that org-attach makes from a UUID tell a reader nothing.
    if (!headed && /\/[\da-f]{6}-[\da-f-]{27}\//i.test(file)) return "Attachment";
    // A fact has its section for a title.
    if (kind === "fact") return placeWords(file, path.slice(0, -1));
    // A whole note's title is its name already, so its folder is what tells where it is.
    return headed ? placeWords(file, path) : file.split("/").slice(0, -1).join(" › ");
  });
  // In the agenda, the row's checkbox says TODO.
  const keyword = $derived(note?.todo === "TODO" && children && !preview.followed ? null : note?.todo);
  // Beside a task, notes that merely share its words are noise.
  const lists = $derived(
    NEIGHBOUR_TITLES.filter(
      ([name]) => graph.shown || name === "backlinks" || preview.followed || (!children && note?.kind !== "task"),
    ),
  );

  /** A heading such as "Notes" says little without the note that it is in. */
  function isInNote({ kind, line, title, file, path }: Hit): boolean {
    return kind !== "note" && kind !== "page" && line > 1 && placeWords(file, path.slice(0, 1)) !== title;
  }
</script>

{#snippet others(heading: string, hits: readonly Hit[] = [])}
  {#if hits.length > 0}
    <div class="others" role="group" aria-label={heading}>
      <h3 class="caption">{heading}</h3>
      {#each hits as hit, index (index)}<button class="link" onclick={() => preview.go(hit)}>
          <Excerpt text={hit.title} file={hit.file} />{#if isInNote(hit)}<span class="muted small where">
              <Excerpt text={placeWords(hit.file, hit.path.slice(0, 1))} />
            </span>{/if}
        </button>{/each}
    </div>
  {/if}
{/snippet}

{#if preview.followed}<p><button class="link small" onclick={() => preview.step(-1)}>← Back</button></p>{/if}
{#if note}
  {#if !headless}
    <div {@attach (top) => void (preview.followed && top.parentElement?.scrollTo(0, 0))}>
      <p class="muted small" title={note.file}><Excerpt text={place} /></p>
      <h2><Excerpt text={preview.title} file={note.file} note={preview.note} /></h2>
    </div>
  {/if}
  {#if keyword || note.replaced || note.date || (note.private && preview.followed) || note.tags.length > 0}
    <p class="row wrap">
      {#if keyword}<span class={["chip", { accent: !note.done }]}>{keyword}</span>{/if}
      {#if note.replaced}<span class="chip warn">Replaced {stampWords(note.replaced)}</span>{/if}
      {#if note.private && preview.followed}<span class="chip good">Private</span>{/if}
      {#each note.tags as tag, index (index)}<Tag name={tag} class="chip" />{/each}
      {#if note.date}<span class="muted small">Written {stampWords(note.date)}</span>{/if}
    </p>
  {/if}
  {#if !preview.followed}{@render children?.()}{/if}
  {#if note.holder}
    <FoundPicture file={note.file} holder={note.holder} text={note.source.text.trim()} go={(to) => preview.go(to)} />
  {/if}
  {#if note.remark}<p class="message warn">{note.remark}</p>{/if}
  {#key `${note.file}:${note.part.line}`}
    <Body shown={note} note={preview.note} {words} {reveal} follow={(link) => attempt(() => preview.follow(link))} />
  {/key}
  {#if note.truncated}<p class="muted small">This is only the start. Open it in your editor to read the rest.</p>{/if}
  {#if graph.shown && around}
    {#await import("./Graph.svelte") then { default: Graph }}<Graph {around} go={(hit) => preview.go(hit)} />{/await}
  {/if}
  {#each lists as [name, heading] (name)}
    {#if name !== "links" || graph.shown}{@render others(heading, around?.[name])}{/if}
  {/each}
{:else if preview.reading.error}<p class="message warn">{preview.reading.error}</p>{/if}

<style>
  .others {
    display: grid;
    gap: 5px;
    margin-top: 4px;
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }
  .others .link {
    overflow: hidden;
    text-decoration: none;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .where {
    margin-left: 8px;
  }
</style>
