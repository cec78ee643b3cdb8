<script lang="ts">
  import { counted } from "../../core/base/wording.ts";
  import type { Shelf, ShelfRow } from "../../core/services/search/shelves.ts";
  import { isNoteName, openNote } from "../note/open.ts";
  import { OpenPage } from "../pages/open-page.svelte.ts";
  import PagePane from "../pages/PagePane.svelte";
  import { noteActions } from "../reading/note-actions.ts";
  import Note from "../reading/Note.svelte";
  import { Preview } from "../reading/preview.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { stampWords } from "../ui/dates.ts";
  import Finder from "../ui/Finder.svelte";
  import type { Action } from "../ui/keys.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { keyed, Selection } from "../ui/selection.svelte.ts";
  import Tabs from "../ui/Tabs.svelte";

  const SHELVES = {
    Sections: ["No sections yet", "Memex files what you capture as facts, in a section for each theme."],
    Notes: ["No notes yet", "Notes are distilled from your journal. Any fact can be made one, too."],
    Journal: ["No journal yet", "In the capture popup, press Tab twice to write about your day."],
    Tags: ["No tags yet", "Type #name in a capture to tag it."],
    Files: ["No files yet", "Org, Markdown and text files, and PDFs, are listed here."],
    Subjects: ["No notes yet", "Your notes are grouped here, by their tag or by what they are about."],
    Pages: ["No pages yet", "A name gets a page once two notes mention it. Type any subject to gather its page."],
  } as const;
  const NAMES = Object.keys(SHELVES) as (keyof typeof SHELVES)[];
  const PAGE = 60;

  interface Stop {
    readonly name: keyof typeof SHELVES;
    /** The rows that were entered on the way here. */
    readonly within: readonly { title: string; inside: string }[];
    /** How it was left, to come back to. */
    query: string;
    key?: string | undefined;
    limit: number;
  }

  let stops: Stop[] = $state([{ name: "Sections", within: [], query: "", limit: PAGE }]);
  let at = $state(0);
  const stop = $derived(stops[at]!);
  const page = new LiveQuery(async () => {
    const [here, { name, within, query, limit }] = [stop, stop];
    const browsing = { shelf: name.toLowerCase() as Shelf, inside: within.at(-1)?.inside, filter: query, limit };
    return { here, query, ...(await call("library", browsing)) };
  });

  function groupOf({ hit }: ShelfRow, { name, within }: Stop): string | undefined {
    if (within.length > 0 || name !== "Journal" || !hit?.date) return undefined;
    return new Date(`${hit.date}T12:00`).toLocaleDateString(undefined, { month: "long", year: "numeric" });
  }
  const rows = $derived.by(() => {
    const { here = stop, rows: listed = [] } = page.value ?? {};
    const isDay = here.name === "Journal" && here.within.length === 0;
    const lines = listed.map((row) => ({
      ...row,
      group: groupOf(row, here),
      title: isDay && row.hit?.date ? stampWords(row.hit.date) : row.title,
    }));
    return keyed(lines, ({ hit, title, whole }) => `${hit?.file} ${whole || (hit?.id ?? title)}`);
  });
  const selection = new Selection(
    () => rows,
    () => `${stops.indexOf(page.value?.here ?? stop)} ${page.value?.here.name} ${page.value?.query}`,
  );
  const chosen = $derived(selection.current);
  const place = $derived(
    chosen?.hit ? { file: chosen.hit.file, line: chosen.whole ? undefined : chosen.hit.line } : undefined,
  );
  const preview = new Preview(() => place);

  const isPages = $derived(page.value?.here.name === "Pages");
  const opened = new OpenPage(
    () => (isPages ? chosen?.title : undefined),
    (name) => (stop.query = name),
  );

  let restored: Stop | undefined;
  $effect(() => {
    const here = page.value?.here;
    if (here !== restored && here?.key) selection.choose(here.key);
    restored = here;
  });

  function turn(to: number): void {
    stop.key = chosen?.key;
    selection.release();
    at = to;
  }

  function visit(name: Stop["name"], within: Stop["within"]): void {
    stops = [...stops.slice(0, at + 1), { name, within, query: "", limit: PAGE }];
    turn(at + 1);
  }

  const back = $derived(preview.followed ? () => preview.step(-1) : at > 0 ? () => turn(at - 1) : null);
  const forward = $derived(preview.canGoOn ? () => preview.step(1) : at < stops.length - 1 ? () => turn(at + 1) : null);
  const actions: Action[] = $derived.by(() => {
    const [note, { title = "", inside } = {}] = [preview.reading.value, chosen];
    const open = (): unknown => note && call("open note", { file: note.file, line: note.line });
    const openHere = (): unknown => (note && isNoteName(note.file) ? openNote(note.part) : open());
    const opens = !inside || !!chosen?.whole;
    const list: (Action | false | "" | null | undefined)[] = [
      place && opens && { label: "Open", keys: "Enter", run: openHere },
      inside && {
        label: "Look inside",
        keys: opens ? "Mod+Enter" : "Enter",
        run: () => visit(stop.name, [...stop.within, { title, inside }]),
      },
      ...(place && note ? noteActions(note, opens) : []),
      ...(place ? preview.actions : []),
      place && { label: note?.kind === "page" ? "Open the PDF" : "Open in your editor", keys: "Mod+O", run: open },
      ...opened.actions,
      back && { label: "Back", keys: "Alt+ArrowLeft", run: back },
      forward && { label: "Forward", keys: "Alt+ArrowRight", run: forward },
    ];
    return list.filter((action) => !!action);
  });
  const isSubjects = $derived(page.value?.here.name === "Subjects");
  const total = $derived(page.value?.total ?? 0);
</script>

<svelte:window onmouseup={({ button }) => (button === 3 ? back : button === 4 ? forward : null)?.()} />

<Finder
  label="Filter {stop.within.at(-1)?.title ?? stop.name.toLowerCase()}"
  bind:query={stop.query}
  {selection}
  source={page}
  subjectOf={({ hit }) => hit && { file: hit.file, line: hit.line }}
  {actions}
  share={40}
  stale={page.value?.here !== stop || page.value.query !== stop.query || preview.lags || opened.lags}
  onend={() => total > rows.length && stop.limit <= rows.length + PAGE / 2 && (stop.limit *= 2)}
  note={total > 0
    ? counted(total, "item") + (stop.name === "Tags" && total > rows.length && stop.within.length > 0 ? " or more" : "")
    : ""}
  empty={stop.query ? ["Nothing matches", "Search looks through everything."] : SHELVES[stop.name]}
>
  {#snippet above()}
    <Tabs label="Shelves" names={NAMES} bind:chosen={() => stop.name, (name) => visit(name, [])}>
      {#each [["Back", "←", back], ["Forward", "→", forward]] as const as [label, sign, run] (label)}
        <button
          class="arrow"
          aria-label={label}
          disabled={!run}
          onmousedown={(event) => event.preventDefault()}
          onclick={run}
        >
          {sign}
        </button>
      {/each}
    </Tabs>
    {#if stop.within.length > 0}
      <p class="trail cut muted small">{[stop.name, ...stop.within.map(({ title }) => title)].join(" › ")}</p>
    {/if}
  {/snippet}
  {#snippet row({ title, hit, count })}
    <p class="row">
      {#if hit?.todo}<span class={["chip", { accent: !hit.done }]}>{hit.todo}</span>{/if}
      <span class={["grow title", { fact: hit?.kind === "fact" }]}>
        {hit || isSubjects || isPages ? title : `#${title}`}
      </span>
      {#if count > 0}<span class="muted small count">{count.toLocaleString()}{isPages ? "" : " ›"}</span>{/if}
    </p>
    {#if hit && hit.kind !== "fact" && (hit.remark ?? hit.snippet)}<p class="cut muted small">
        {hit.remark ?? hit.snippet}
      </p>{/if}
  {/snippet}
  {#snippet detail({ hit, title, count })}
    {#if hit}<Note {preview} />
    {:else if isPages}<PagePane {opened} />
    {:else if isSubjects}
      <h2>{title}</h2>
      <p class="muted">{counted(count, "note is", "notes are")} on this subject. Enter lists them.</p>
    {:else}
      <h2>#{title}</h2>
      <p class="muted">{counted(count, "entry has", "entries have")} this tag. Enter lists them.</p>
    {/if}
  {/snippet}
</Finder>

<style>
  .title {
    display: -webkit-box;
    overflow: hidden;
    font-weight: 500;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .fact {
    font-weight: 400;
  }
  .count {
    flex: none;
  }
  .arrow {
    min-height: 26px;
    padding: 0 7px;
    border: 0;
    background: none;
  }
  .arrow:disabled {
    opacity: 0.3;
  }
  .trail {
    flex: none;
    padding: 6px 18px;
    border-bottom: 1px solid var(--line);
  }
</style>
