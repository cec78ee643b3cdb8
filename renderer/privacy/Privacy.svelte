<script lang="ts">
  import { counted } from "../../core/base/wording.ts";
  import { timeWords } from "../../electron/status-words.ts";
  import { editorAction, openPlace } from "../note/open.ts";
  import Note from "../reading/Note.svelte";
  import { Preview } from "../reading/preview.svelte.ts";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import Finder from "../ui/Finder.svelte";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { keyed, matches, Selection } from "../ui/selection.svelte.ts";
  import Tabs from "../ui/Tabs.svelte";

  const LISTS = {
    Private: ["Nothing is private", "Choose a note in any list and make it private, or type @personal in a capture."],
    Sent: ["Nothing has been sent", "Each entry that goes to a remote model or an MCP client is listed here."],
  } as const;
  const PAGE = 100;

  interface Line {
    readonly group?: string;
    readonly file: string;
    /** Null if the entry has since been changed or removed. */
    readonly line: number | null;
    readonly title: string;
    readonly note: string;
  }

  let query = $state("");
  let list = $state<keyof typeof LISTS>("Private");
  let limit = $state(PAGE);

  async function load(): Promise<{ list: typeof list; lines: Line[]; more: boolean }> {
    if (list === "Private") {
      const { items } = await call("privacy", {});
      const lines = items.map(({ file, line, title, kind, reason }) => ({
        file,
        line,
        title: title || (kind === "credential" ? `A password or key in ${file}` : file),
        note: reason,
      }));
      return { list: "Private", lines, more: false };
    }
    const { sent, more } = await call("privacy sent", { limit });
    const lines = sent.flatMap(({ time, to, name, purpose, entries }) => {
      const group = `${timeWords(time)} · ${to === "mcp" ? "MCP client" : "Remote model"} ${name} · ${purpose}`;
      return entries.map(({ file, line, title }) => ({
        group,
        file,
        line,
        title: line === null ? "Since changed or removed" : title || file,
        note: file,
      }));
    });
    return { list: "Sent", lines, more };
  }
  // An MCP client is served by another process, which changes no note, so the list is read again whenever it is shown.
  const loaded = new LiveQuery(load, () => app.shown);
  const rows = $derived(
    keyed(
      (loaded.value?.lines ?? []).filter(({ group, file, title, note }) => matches(query, group, file, title, note)),
      ({ group, file, title }) => `${group} ${file} ${title}`,
    ),
  );
  const selection = new Selection(
    () => rows,
    () => `${query} ${loaded.value?.list}`,
  );
  const placeOf = (row?: Line): { file: string; line: number } | undefined =>
    row?.line ? { file: row.file, line: row.line } : undefined;
  const place = $derived(placeOf(selection.current));
  const preview = new Preview(() => place);
  const shown = $derived(preview.followed ?? place);
  const actions = $derived([
    ...(shown ? [{ label: "Open", keys: "Enter", run: () => openPlace(shown) }, editorAction(shown)] : []),
    ...(loaded.value?.more ? [{ label: "Show older", keys: "Mod+Shift+O", run: () => (limit += 2 * PAGE) }] : []),
  ]);
</script>

<Finder
  label="Filter by words, file or reason"
  bind:query
  {selection}
  source={loaded}
  {actions}
  subjectOf={placeOf}
  stale={loaded.value?.list !== list}
  note={rows.length > 0 ? counted(rows.length, "entry", "entries") : ""}
  empty={query ? ["Nothing matches", "This list has no entry with these words."] : LISTS[list]}
>
  {#snippet above()}
    <Tabs label="Lists" names={["Private", "Sent"] as const} bind:chosen={list} />
  {/snippet}
  {#snippet row({ title, note })}
    <p class="cut strong">{title}</p>
    <p class="cut muted small">{note}</p>
  {/snippet}
  {#snippet detail({ file })}
    {#if place}<Note {preview} />
    {:else}<p class="muted">It was in {file}. The log keeps no text, so there is nothing to show.</p>{/if}
  {/snippet}
</Finder>
