<script lang="ts" module>
  const SHELVES = {
    Sections: ["No sections yet", "Memex files what you capture as facts, in a section for each theme."],
    Notes: ["No notes yet", "Write one with New note. Memex also distills them from your journal."],
    Journal: ["No journal yet", "In the capture popup, press Tab twice to write about your day."],
    Tags: ["No tags yet", "Type #name in a capture to tag it."],
    Files: ["No files yet", "Org, Markdown and text files, PDFs and pictures are listed here."],
    Subjects: ["No notes yet", "Your notes are grouped here, by their tag or by what they are about."],
    Pages: ["No pages yet", "A name gets a page once two notes mention it. Type any subject to gather its page."],
  } as const;

  /** The shelf that the user last chose, which the library comes back to. */
  let lastShelf: keyof typeof SHELVES | undefined;
</script>

<script lang="ts">
  import { counted } from "../../core/base/wording.ts";
  import type { Shelf, ShelfRow } from "../../core/services/search/shelves.ts";
  import { isNoteName, newNote, openNote } from "../note/open.ts";
  import { OpenPage } from "../pages/open-page.svelte.ts";
  import PagePane from "../pages/PagePane.svelte";
  import Excerpt from "../reading/Excerpt.svelte";
  import { noteActions } from "../reading/note-actions.ts";
  import Note from "../reading/Note.svelte";
  import { Preview } from "../reading/preview.svelte.ts";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { stampWords } from "../ui/dates.ts";
  import { dialog } from "../ui/dialogs.svelte.ts";
  import Finder from "../ui/Finder.svelte";
  import { type Action, dispatch } from "../ui/keys.ts";
  import Keyword from "../ui/Keyword.svelte";
  import { changeLayout } from "../ui/layout.svelte.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { keyed, type Row, Selection } from "../ui/selection.svelte.ts";
  import Tabs from "../ui/Tabs.svelte";
  import { tagLabel } from "../ui/tags.ts";
  import { parentOf, type TreeNode, treeRows } from "./file-tree.ts";
  import Members from "./Members.svelte";
  import TreeRow from "./TreeRow.svelte";

  const NAMES = Object.keys(SHELVES) as (keyof typeof SHELVES)[];
  const PAGE = 60;
  const MAX_OPEN_FOLDERS = 1000;

  interface Stop {
    name: keyof typeof SHELVES;
    /** The rows that were entered on the way here. */
    readonly within: readonly { title: string; inside: string }[];
    /** How it was left, to come back to. */
    query: string;
    key?: string | undefined;
    limit: number;
  }

  let stops: Stop[] = $state([{ name: lastShelf ?? "Sections", within: [], query: "", limit: PAGE }]);
  let at = $state(0);
  const stop = $derived(stops[at]!);
  const page = new LiveQuery(async () => {
    const [here, { name, within, query, limit }] = [stop, stop];
    if (name === "Files" && within.length === 0 && !query) {
      const { files } = await call("file tree", {});
      return { here, query, files, rows: [], total: files.length };
    }
    const browsing = { shelf: name.toLowerCase() as Shelf, inside: within.at(-1)?.inside, filter: query, limit };
    const listed = await call("library", browsing);
    // An adopted folder has notes long before it has sections.
    if (!lastShelf && !query && listed.total === 0 && (await call("library", { shelf: "notes", limit: 1 })).total > 0)
      here.name = "Notes";
    return { here, query, files: undefined, ...listed };
  });

  function groupOf({ hit }: ShelfRow, { name, within }: Stop): string | undefined {
    if (within.length > 0 || name !== "Journal" || !hit?.date) return undefined;
    return new Date(`${hit.date}T12:00`).toLocaleDateString(undefined, { month: "long", year: "numeric" });
  }
  const openFolders = $derived(new Set(app.state.layout.openFolders));
  const isTree = $derived(!!page.value?.files);
  const rows = $derived.by((): (ShelfRow & Row & { node?: TreeNode })[] => {
    const { here = stop, rows: listed = [], files } = page.value ?? {};
    if (files) {
      return treeRows(files, openFolders).map((node) => {
        const inside = !node.count && isNoteName(node.path) ? `${node.path}:0` : null;
        return { key: node.path, title: node.name, hit: null, whole: true, count: node.count ?? 0, inside, node };
      });
    }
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
  const placeOf = ({ hit, node }: (typeof rows)[number]): { file: string; line: number } | undefined =>
    hit ? { file: hit.file, line: hit.line } : node && !node.count ? { file: node.path, line: 1 } : undefined;
  const place = $derived.by(() => {
    const start = chosen && placeOf(chosen);
    return start && chosen?.whole ? { file: start.file, line: undefined } : start;
  });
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
    lastShelf = stop.name;
  }

  function visit(name: Stop["name"], within: Stop["within"]): void {
    stops = [...stops.slice(0, at + 1), { name, within, query: "", limit: PAGE }];
    turn(at + 1);
  }

  function enter(title: string, inside: string): void {
    visit(stop.name, [...stop.within, { title, inside }]);
  }

  function fold({ path, expanded }: TreeNode): void {
    const others = [...openFolders].filter((folder) => folder !== path);
    changeLayout({ openFolders: expanded ? others : [...others, path].slice(-MAX_OPEN_FOLDERS) });
  }

  /** The arrows of any tree. The field is empty, so it has no use for them. */
  function onkeydown(event: KeyboardEvent): void {
    const node = chosen?.node;
    if (!node || dialog.question || stop.query || !(event.target as Element).matches("body, [role='combobox']")) return;
    const [child, parent] = [rows[selection.index + 1]?.key ?? "", parentOf(node.path)];
    const inwards = (): unknown => node.count && (node.expanded ? selection.choose(child) : fold(node));
    const outwards = (): unknown => (node.expanded ? fold(node) : parent && selection.choose(parent));
    dispatch(event, [
      { label: "Expand", keys: "ArrowRight", run: inwards },
      { label: "Collapse", keys: "ArrowLeft", run: outwards },
    ]);
  }

  function treeActions(node: TreeNode): Action[] {
    const folder = node.count ? node.path : parentOf(node.path);
    const collapse = (): void => {
      selection.choose(node.path.split("/")[0] ?? "");
      changeLayout({ openFolders: [] });
    };
    return [
      ...(node.count ? [{ label: node.expanded ? "Collapse" : "Expand", keys: "Enter", run: () => fold(node) }] : []),
      { label: "New note in this folder", keys: "Alt+Enter", run: () => newNote(folder) },
      ...(rows.some((row) => row.node?.expanded)
        ? [{ label: "Collapse all", keys: "Alt+ArrowUp", run: collapse }]
        : []),
    ];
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
        run: () => enter(title, inside),
      },
      ...(place && note ? noteActions(note, opens) : []),
      ...(place ? preview.actions : []),
      place && { label: note?.kind === "page" ? "Open the PDF" : "Open in your editor", keys: "Mod+O", run: open },
      ...(chosen?.node ? treeActions(chosen.node) : []),
      ...opened.actions,
      back && { label: "Back", keys: "Alt+ArrowLeft", run: back },
      forward && { label: "Forward", keys: "Alt+ArrowRight", run: forward },
    ];
    return list.filter((action) => !!action);
  });
  const isSubjects = $derived(page.value?.here.name === "Subjects");
  const total = $derived(page.value?.total ?? 0);
</script>

<svelte:window {onkeydown} onmouseup={({ button }) => (button === 3 ? back : button === 4 ? forward : null)?.()} />

<Finder
  label="Filter {stop.within.at(-1)?.title ?? stop.name.toLowerCase()}"
  bind:query={stop.query}
  {selection}
  source={page}
  subjectOf={placeOf}
  list={isTree
    ? {
        dense: true,
        branch: ({ node }) => node ?? { level: 1 },
        opens: ({ count }) => count === 0,
        onclick: ({ node }, { detail }) => node?.count && detail <= 1 && fold(node),
      }
    : {}}
  {actions}
  share={40}
  stale={page.value?.here !== stop || page.value.query !== stop.query || preview.lags || opened.lags}
  onend={() => !isTree && total > rows.length && stop.limit <= rows.length + PAGE / 2 && (stop.limit *= 2)}
  note={total > 0
    ? counted(total, isTree ? "file" : "item") +
      (stop.name === "Tags" && total > rows.length && stop.within.length > 0 ? " or more" : "")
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
  {#snippet row({ title, hit, count, node })}
    {#if node}<TreeRow {node} />{:else}
      <p class="row">
        <Keyword todo={hit?.todo} done={hit?.done} />
        <span class={["grow title", { fact: hit?.kind === "fact" }]}>
          {#if hit}<Excerpt text={title} file={hit.file} />{:else}{isSubjects || isPages ? title : tagLabel(title)}{/if}
        </span>
        {#if count > 0}<span class="muted small count">{count.toLocaleString()}{isPages ? "" : " ›"}</span>{/if}
      </p>
      {#if hit && hit.kind !== "fact" && (hit.remark ?? hit.snippet)}<p class="cut muted small">
          {#if hit.remark}{hit.remark}{:else}<Excerpt text={hit.snippet} file={hit.file} />{/if}
        </p>{/if}
    {/if}
  {/snippet}
  {#snippet detail({ title, count, node, inside })}
    {#if place}<Note {preview} />
    {:else if node}
      <h2>{title}</h2>
      <p class="muted">{counted(count, "file is", "files are")} in this folder.</p>
    {:else if isPages}<PagePane {opened} />
    {:else if inside}
      <h2>{isSubjects ? title : tagLabel(title)}</h2>
      <Members shelf={isSubjects ? "subjects" : "tags"} {inside} showAll={() => enter(title, inside)} />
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
