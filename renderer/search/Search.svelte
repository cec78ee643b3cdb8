<script lang="ts">
  import { nameKey } from "../../core/formats/org/titles.ts";
  import { keysLabel } from "../../electron/keys-label.ts";
  import { editorAction, openPlace } from "../note/open.ts";
  import { OpenPage } from "../pages/open-page.svelte.ts";
  import PagePane from "../pages/PagePane.svelte";
  import { copyActions } from "../reading/copy.ts";
  import Excerpt from "../reading/Excerpt.svelte";
  import { noteActions } from "../reading/note-actions.ts";
  import Note from "../reading/Note.svelte";
  import { Preview } from "../reading/preview.svelte.ts";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { stampWords } from "../ui/dates.ts";
  import Finder from "../ui/Finder.svelte";
  import Icon from "../ui/Icon.svelte";
  import Keyword from "../ui/Keyword.svelte";
  import type { Action } from "../ui/keys.ts";
  import { placeOf } from "../ui/places.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { Selection } from "../ui/selection.svelte.ts";
  import { sayDone } from "../ui/toast.svelte.ts";
  import AnswerPane from "./AnswerPane.svelte";
  import { Asking } from "./asking.svelte.ts";
  import { foundRows, markedWords, nextRows, recentRows, type SearchRow, snippetOf, sourceRows } from "./rows.ts";

  const LIMIT = 40;
  /** The model is asked only once typing rests. */
  const PAUSE_MS = 250;
  const OFFERS = { ask: "Ask your notes", capture: "Capture as a note", answer: "Answer", page: "Page" };

  let query = $state("");
  $effect.pre(() => {
    if (app.destination.query !== undefined) query = app.destination.query;
  });
  let asked: Asking | null = $state.raw(null);
  /** The last question that stood alone, on which a follow-up leans. */
  let subject: string | undefined;
  $effect(() => {
    if (asked?.answer && !asked.answer.followsUp) subject = asked.question;
  });
  const typed = $derived(query.trim());
  const asking = $derived.by(() => (asked?.question === typed ? asked : null));

  const byWords = new LiveQuery(async () => {
    const text = typed;
    if (text) {
      const { hits, problems, page } = await call("search", { query, limit: LIMIT, keyword: true });
      return { text, rows: foundRows(hits), problems, page };
    }
    const [next, recent] = await Promise.all([
      call("next tasks", {}),
      call("search", { query: "", limit: 15, recent: true }),
    ]);
    return { text, rows: nextRows(next), recent: recent.hits };
  });
  // In a large memex these take a moment, which the first rows do not wait for.
  const older = new LiveQuery(() => (byWords.value?.text === "" ? call("resurface", {}) : undefined));
  const byMeaning = new LiveQuery(async (signal) => {
    const text = typed;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (!text || signal.aborted) return null;
    const { hits, meaning } = await call("search", { query: text, limit: LIMIT }, { signal });
    return meaning ? { text, rows: foundRows(hits) } : null;
  });
  // By whole words, so that it is not sent with every key.
  const opening = $derived(query.slice(0, 200).replace(/[^\s?？]+$/, ""));
  $effect(() => {
    if (opening) void call("question typed", { text: opening });
  });
  const results = $derived(byMeaning.value?.text === byWords.value?.text ? byMeaning.value : byWords.value);

  const rows: SearchRow[] = $derived.by(() => {
    if (asking) return [{ key: "answer", offer: "answer" }, ...sourceRows(asking.citations)];
    if (!results?.text)
      return [...(results?.rows ?? []), ...recentRows(byWords.value?.recent ?? [], older.value?.hits ?? [])];
    const group = results.rows.length > 0 ? "Not what you wanted?" : "No note has these words";
    if (results.text.endsWith("?")) return [{ key: "ask", offer: "ask" }, ...results.rows];
    const page: SearchRow[] = byWords.value?.page ? [{ key: "page", offer: "page" }] : [];
    // A note of that very name is what the user typed it for.
    const first = results.rows[0]?.found;
    const isNamed = first?.kind === "note" && nameKey(first.title) === nameKey(results.text);
    const hits = results.rows.toSpliced(Number(isNamed), 0, ...page);
    return [...hits, { key: "ask", offer: "ask", group }, { key: "capture", offer: "capture", group }];
  });
  const leftOut = $derived.by(() => {
    const [first, ...more] = byWords.value?.problems ?? [];
    return first ? `. Not searched${more.length > 0 ? `, among ${more.length + 1}` : ""}: ${first.reason}` : "";
  });
  const selection = new Selection(
    () => rows,
    () => asking ?? results?.text,
  );
  const found = $derived(selection.current?.found);
  const preview = new Preview(
    () => found && (found.waiting && found.id ? { id: found.id } : { file: found.file, line: found.line }),
  );

  const opened = new OpenPage(
    () => (selection.current?.offer === "page" ? byWords.value?.page : undefined),
    (name) => (query = name),
  );

  function ask(): void {
    selection.release();
    asked = new Asking(typed, subject);
  }

  async function capture(): Promise<void> {
    sayDone("Captured.", await call("capture now", { text: typed }));
    query = "";
  }

  const actions: Action[] = $derived.by(() => {
    const [offer, note] = [selection.current?.offer, preview.reading.value];
    const place =
      found && !found.waiting && (preview.followed ?? { file: found.file, line: found.matchLine ?? found.line });
    const list: (Action | false | undefined | null)[] = [
      place && { label: "Open", keys: "Enter", run: () => openPlace(place) },
      ...opened.actions,
      offer === "ask" && { label: "Ask", keys: "Enter", run: ask },
      offer === "capture" && { label: "Capture", keys: "Enter", run: capture },
      asking?.running && { label: "Stop", keys: "Esc", run: () => asking.stop() },
      ...preview.actions.filter(({ keys }) => keys === "Esc" && !asking?.running),
      asking &&
        !asking.running &&
        !preview.followed && { label: "Back to results", keys: "Esc", run: () => (asked = null) },
      typed !== "" && !asking && { label: "Ask", keys: "Mod+Enter", run: ask, unlisted: offer === "ask" },
      ...(found && note && !note.waiting ? noteActions(note, true) : []),
      place && editorAction(place),
      ...(found ? preview.actions.filter(({ keys }) => keys !== "Esc") : []),
      ...(offer === "answer" && asking?.answer ? copyActions(() => asking.tree()) : []),
      typed !== "" && {
        label: "Capture as a note",
        keys: "Mod+Shift+Enter",
        run: capture,
        unlisted: offer === "capture",
      },
    ];
    return list.filter((action) => !!action);
  });

  $effect(() => {
    const current = asking;
    return () => current?.stop();
  });

  const hotkey = $derived(keysLabel(app.state.hotkeys.capture.keys, app.state.platform));
  const count = $derived(results?.rows.length ?? 0);
</script>

<Finder
  label="Search your notes, or ask a question"
  bind:query
  {selection}
  source={byWords}
  subjectOf={({ found: hit }) => hit && (hit.waiting && hit.id ? { id: hit.id } : { file: hit.file, line: hit.line })}
  {actions}
  stale={(!asking && results?.text !== typed) || preview.lags || opened.lags}
  note={asking
    ? ""
    : results?.text
      ? `${count === LIMIT ? "Best " : ""}${count} ${count === 1 ? "match" : "matches"}${leftOut}`
      : "Narrow with tag:, todo:, in:, after: or “a phrase”"}
  empty={[
    "Nothing here yet",
    `${hotkey ? `Press ${hotkey} in any program` : "Choose Capture"}, type a thought and press Enter. Memex files it, and you find it here.`,
  ]}
>
  {#snippet row({ offer, found })}
    {#if offer}
      <p class="row">
        <Icon name={offer === "capture" ? "capture" : offer === "page" ? "library" : "ask"} /><b>
          {OFFERS[offer]}
        </b><span class="grow cut muted">
          {offer === "page" ? byWords.value?.page : typed}
        </span>
      </p>
    {:else}
      <p class="row">
        <Keyword todo={found.todo} done={found.done} />
        <span class="grow title">
          <Excerpt file={found.file} text={found.title} ranges={found.highlights?.title ?? []} />
        </span>
        {#if found.replaced}<span class="chip warn">Replaced</span>{/if}
        {#if found.waiting}<span class="chip warn">Waiting</span>{/if}
      </p>
      {const snippet = $derived(snippetOf(found))}
      {#if snippet}
        <p class="snippet muted"><Excerpt file={found.file} {...snippet} /></p>
      {/if}
      {#if found.remark}<p class="snippet muted">{found.remark}</p>{/if}
      {#if found.because}<p class="cut muted place">Bears on “{found.because}”</p>{/if}
      <p class="cut muted place">
        <Excerpt text={[placeOf(found), found.date && stampWords(found.date)].filter(Boolean).join(" · ")} />
      </p>
    {/if}
  {/snippet}
  {#snippet detail({ offer, found })}
    {#if found}<Note {preview} words={markedWords(found)} />
    {:else if offer === "page"}<PagePane {opened} />
    {:else if asking}<AnswerPane {asking} />
    {:else}
      <h2>{OFFERS[offer]}</h2>
      <p class="muted">
        {offer === "ask"
          ? "Memex shows the closest passages of your notes, logs and tasks, and quotes a short answer when it is sure of one."
          : "Saves these words in your inbox, to be filed like any other capture."}
      </p>
    {/if}
  {/snippet}
</Finder>

<style>
  b,
  .title {
    flex-shrink: 0;
    font-weight: 500;
  }
  .place {
    font-size: 11px;
  }
  .snippet {
    margin-bottom: 1px;
    font-size: 12.5px;
  }
  .snippet,
  .title {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>
