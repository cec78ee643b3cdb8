<script lang="ts">
  import { untrack } from "svelte";
  import type { PendingItem } from "../../core/app/joins/pending.ts";
  import type { Notice } from "../../core/base/events.ts";
  import { counted } from "../../core/base/wording.ts";
  import type { LogRow } from "../../core/features/history/actions.ts";
  import { timeWords } from "../../electron/status-words.ts";
  import { openPlace } from "../note/open.ts";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import Finder from "../ui/Finder.svelte";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { keyed, matches, Selection } from "../ui/selection.svelte.ts";
  import { attempt, say } from "../ui/toast.svelte.ts";
  import { offerRow } from "./offer-rows.ts";
  import { withdrawDerived } from "./private-sources.ts";
  import { logRow, moreSuggestionsRow, noticeRow, pendingRow } from "./rows.ts";
  import { asItReads } from "./words.ts";

  const PAGE = 150;
  /** More would push what was just done off the screen. The next moves up as one is answered. */
  const MAX_OFFERS = 3;

  let query = $state("");
  let limit = $state(PAGE);
  let showsAll = $state(false);
  let acted = $state(0);
  let notices = $state.raw(app.state.attention);
  const history = new LiveQuery(async () => {
    void [acted, notices];
    const [{ items }, { offers }, log] = await Promise.all([
      call("pending", {}),
      call("tidy", {}),
      call("log", { limit }),
    ]);
    return { ...log, items, offers };
  });

  /** A notice counted the captures of one moment. Here it stands above all that wait now, and goes when none does. */
  function asItStands(notice: Notice, items: readonly PendingItem[]): Notice[] {
    const { kind } = notice;
    if (kind !== "filing-waiting" && kind !== "capture-waiting") return kind === "held" ? [] : [notice];
    const { length } = items.filter(
      (item) => item.kind === "capture" || (item.kind === "inbox" && kind === "filing-waiting"),
    );
    const title = `${counted(length, "capture")} waiting ${kind === "filing-waiting" ? "to be filed" : "for the inbox"}`;
    return length > 0 ? [{ ...notice, title }] : [];
  }

  const rows = $derived.by(() => {
    if (!history.value) return [];
    const { items, offers, actions } = history.value;
    // A capture has one row: where it waits, or else the last thing that was done with it.
    const waiting = new Set(items.map(({ id }) => id));
    const isShown = ({ id, kind, capture, superseded, undone }: LogRow): boolean =>
      id === app.destination.action || !(superseded || (capture && waiting.has(capture) && !undone && kind !== "undo"));
    const hidden = showsAll || query ? 0 : items.filter(({ inDigest }) => inDigest === false).length;
    const hasDigest = items.some(({ inDigest }) => inDigest);
    const all = [
      ...notices.flatMap((notice) => asItStands(notice, items)).map(noticeRow),
      ...items.slice(0, Math.min(items.length - hidden, limit)).map(pendingRow),
      ...(hidden > 0 ? [moreSuggestionsRow(hidden, hasDigest, () => (showsAll = true))] : []),
      ...(query ? offers : offers.slice(0, MAX_OFFERS)).map(offerRow),
      ...actions.filter(isShown).map(logRow),
    ];
    return keyed(
      all.filter(({ badge, title, summary, words }) => matches(query, badge, title, summary, ...words)),
      ({ key }) => key,
    );
  });
  const selection = new Selection(
    () => rows,
    () => query,
  );

  // Notices count as read once they have been on screen, and stay listed while this view is open.
  $effect(() => {
    const fresh = app.state.attention;
    void app.shown;
    if (fresh.length === 0 || document.hidden) return;
    notices = [...fresh, ...untrack(() => notices).filter(({ body }) => !fresh.some((notice) => notice.body === body))];
    void call("app read notices", {});
  });
  $effect(() => {
    if (app.destination.action) query = "";
  });
  let reached: unknown;
  $effect(() => {
    const { destination } = app;
    if (reached === destination || !rows.some(({ key }) => key === destination.action)) return;
    reached = destination;
    selection.choose(destination.action ?? "");
  });

  function showMore(): void {
    const { items = [], actions: done = [], more } = history.value ?? {};
    if ((more && done.length >= limit) || items.length > limit) limit += 2 * PAGE;
  }

  const job = (name: "compile" | "distill" | "sync") => async () => say({ text: await call("job run", { name }) });
  const own = $derived(
    (selection.current?.actions ?? []).map((action) => ({
      ...action,
      run: () => attempt(action.run).then(() => acted++),
    })),
  );
  const actions = $derived([
    ...own,
    { label: "File inbox now", keys: "Mod+Shift+F", run: job("compile") },
    { label: "Distill now", keys: "Mod+Shift+D", run: job("distill") },
    { label: "Sync now", keys: "Mod+Shift+S", run: job("sync") },
    { label: "Withdraw what came from private entries…", keys: "Mod+Shift+W", run: withdrawDerived },
    ...(history.value?.more ? [{ label: "Show older", keys: "Mod+Shift+O", run: showMore }] : []),
  ]);
</script>

<Finder
  label="Filter what Memex did"
  bind:query
  {selection}
  source={history}
  subjectOf={({ subject }) => subject}
  {actions}
  onend={showMore}
  list={{ opens: ({ asks }) => !asks }}
  note={history.value?.more ? `The last ${history.value.actions.length} actions` : ""}
  empty={query
    ? ["Nothing matches", "No recent action has these words."]
    : [
        "Nothing has happened yet",
        "All that Memex captures, files, distills, promotes and syncs is listed here in its exact words, each with undo.",
      ]}
>
  {#snippet row({ badge, tone, title, summary, files, time, undone })}
    <p class="row">
      <span class="chip badge {undone ? '' : tone}">{badge}</span>
      <span class={["grow cut strong", { undone }]}>{title}</span>
    </p>
    <p class="row muted small second">
      <span class="grow cut">{undone ? "Undone" : summary === title ? files.join(", ") : summary}</span>
      {#if time}{new Date(time).toLocaleTimeString(undefined, { timeStyle: "short" })}{/if}
    </p>
  {/snippet}
  {#snippet detail({ badge, title, summary, heading, statement, into, words, explanation, asks, files, time, undone })}
    <div>
      <p class="muted small">{badge}{time ? ` · ${timeWords(time)}` : ""}{undone ? " · undone since" : ""}</p>
      <h2>{heading ?? (explanation === summary ? title : summary)}</h2>
    </div>
    {#if statement}<p>{statement}</p>{/if}
    {#each words as text, index (index)}<blockquote>{asItReads(text)}</blockquote>{/each}
    {#if into}
      <div>
        <h3 class="caption">{into.certain ? "The same idea as" : "Perhaps the same idea as"}</h3>
        <p class="strong">{into.title}</p>
      </div>
      <blockquote>{asItReads(into.summary)}</blockquote>
    {/if}
    {#if explanation}<p class={{ muted: heading }}>{explanation}</p>{/if}
    {#if asks}
      <p class="row wrap">
        {#each own.filter(({ keys }) => keys !== "Mod+O") as { label, keys, run } (keys)}
          <button class={{ primary: keys === "Enter" }} onmousedown={(event) => event.preventDefault()} onclick={run}>
            {label}
          </button>
        {/each}
      </p>
    {/if}
    {#if files.length > 0}
      <div class="files">
        <h3 class="caption">Files</h3>
        {#each files.slice(0, 30) as file (file)}
          <button class="link" onclick={() => attempt(() => openPlace({ file }))}>{file}</button>
        {/each}
      </div>
    {/if}
  {/snippet}
</Finder>

<style>
  .badge {
    width: 70px;
    padding-inline: 0;
    text-align: center;
  }
  .second {
    padding-left: 78px;
  }
  .undone {
    color: var(--muted);
    text-decoration: line-through;
  }
  blockquote {
    padding-left: 12px;
    border-left: 3px solid var(--mark);
    white-space: pre-wrap;
  }
  .files {
    display: grid;
    gap: 4px;
    justify-items: start;
  }
</style>
