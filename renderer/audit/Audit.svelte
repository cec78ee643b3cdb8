<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import { counted } from "../../core/base/wording.ts";
  import { type Rule, RULES } from "../../core/features/audit/finding.ts";
  import { timeWords } from "../../electron/status-words.ts";
  import { editorAction, openPlace } from "../note/open.ts";
  import { trail } from "../note/trail.svelte.ts";
  import Excerpt from "../reading/Excerpt.svelte";
  import Finder from "../ui/Finder.svelte";
  import Icon from "../ui/Icon.svelte";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { confirm } from "../ui/dialogs.svelte.ts";
  import type { Action } from "../ui/keys.ts";
  import { Query } from "../ui/query.svelte.ts";
  import { matches, Selection } from "../ui/selection.svelte.ts";
  import { say, sayDone } from "../ui/toast.svelte.ts";
  import { type AuditRow, auditRows } from "./rows.ts";

  const MAX_PREVIEWED = 100;
  const [LINES_BEFORE, LINES_AFTER] = [4, 12];

  let query = $state("");
  let runs = $state(0);
  // The audit reads every file, so it runs when asked for, and not on each change.
  const audit = new Query(
    (signal) => call("audit", {}, { signal }),
    () => [runs, app.shown],
  );

  // A note that was opened from here may have been mended.
  const isCovered = $derived(!!trail.current);
  $effect(() => (isCovered ? () => runs++ : undefined));

  const shown = $derived(
    (audit.value?.findings ?? []).filter(({ file, title, rule }) => matches(query, file, title, rule, RULES[rule])),
  );
  const unfolded = new SvelteSet<Rule>();
  const rows = $derived(auditRows(shown, unfolded, query !== ""));
  const selection = new Selection(
    () => rows,
    () => query,
  );
  const chosen = $derived(selection.current?.finding);
  /** The lines of its entry before the finding's own, that one, and those after it. */
  const around = new Query(async () => {
    if (!chosen) return null;
    const { file, line } = chosen;
    const entry = await call("read", { file, line });
    const [lines, at] = [entry.text.split(/\r?\n/), Math.max(0, line - entry.line)];
    const before = lines.slice(Math.max(0, at - LINES_BEFORE), at).map((text) => `${text}\n`);
    return { before: before.join("").trimStart(), own: lines[at], after: lines.slice(at + 1, at + LINES_AFTER) };
  });

  async function fix(choice: { rule?: Rule[]; path?: string[] }): Promise<void> {
    const { fixes } = await call("audit preview", choice);
    if (fixes.length === 0) return say({ text: "Nothing there can be fixed without you." });
    const changes = fixes
      .slice(0, MAX_PREVIEWED)
      .map((change) => ({ ...change, place: `${change.file}:${change.line}  ${change.title}` }));
    const note =
      fixes.length > changes.length ? `These are the first ${changes.length}. The rest are alike.` : undefined;
    if (!(await confirm({ title: `Fix ${counted(fixes.length, "entry", "entries")}?`, verb: "Fix", changes, note })))
      return;
    const done = await call("audit", { fix: true, ...choice });
    const text = [`Fixed ${counted(done.fixes.length, "entry", "entries")}.`, done.problems[0]?.reason]
      .filter(Boolean)
      .join(" ");
    sayDone(text, (done.actions.length === 1 && done.actions[0]) || { id: null });
    runs++;
  }

  function toggle(rule: Rule): void {
    const next = rows.findLast((row) => row.rule === rule && row.finding);
    if (!unfolded.delete(rule)) unfolded.add(rule);
    // The row that lists the rest of what is broken gives way to them.
    if (next?.broken) selection.choose(next.key);
  }

  function actionsOn({ finding, rule, fixable }: AuditRow): Action[] {
    const { file = "", line = 1 } = finding ?? {};
    return [
      finding
        ? { label: "Open", keys: "Enter", run: () => openPlace({ file, line }) }
        : { label: unfolded.has(rule) ? "Fold" : "List them all", keys: "Enter", run: () => toggle(rule) },
      ...(fixable && finding
        ? [{ label: "Fix in this file…", keys: "Mod+Enter", run: () => fix({ rule: [rule], path: [file] }) }]
        : []),
      ...(fixable
        ? [
            {
              label: finding ? "Fix all like it…" : "Fix them…",
              keys: "Mod+Shift+Enter",
              run: () => fix({ rule: [rule] }),
            },
          ]
        : []),
      ...(finding ? [editorAction(finding)] : []),
    ];
  }

  const actions = $derived([
    ...(selection.current ? actionsOn(selection.current) : []),
    { label: "Check again", keys: "Mod+R", run: () => runs++ },
    ...(shown.some(({ fixable }) => fixable)
      ? [{ label: "Fix all that can be…", keys: "Mod+Shift+F", run: () => fix({}) }]
      : []),
  ]);
  const broken = $derived(shown.filter((finding) => finding.broken).length);
  const lacking = $derived(shown.length - broken);
</script>

<Finder
  label="Filter by file or rule"
  bind:query
  {selection}
  source={audit}
  subjectOf={({ finding }) => finding && { file: finding.file, line: finding.line }}
  {actions}
  list={{
    onclick: ({ finding, rule }, { detail }) => !finding && detail <= 1 && toggle(rule),
    opens: ({ finding }) => !!finding,
  }}
  note={audit.value?.problems[0]?.reason}
  empty={query
    ? ["Nothing matches", "No finding has these words."]
    : [
        "Everything is in order",
        "Every entry has its dates and log, every ID is unique, and every link leads somewhere.",
      ]}
>
  {#snippet above()}
    {#if shown.length > 0 && !query}
      <p class="summary">
        <b>{broken > 0 ? `${counted(broken, "thing is", "things are")} broken.` : "Nothing is broken."}</b>
        {#if lacking > 0}
          <span class="muted">
            {counted(lacking, "finding is", "findings are")} only about Memex’s metadata, and can stay.
          </span>
        {/if}
      </p>
    {/if}
  {/snippet}
  {#snippet row({ finding, rule, broken: isBroken, total, listed })}
    {#if finding}
      <div class={{ under: !isBroken && !query }}>
        <p class="cut strong"><Excerpt text={finding.title || finding.file} file={finding.file} /></p>
        <p class="cut muted small">
          {rule === "broken-link" || rule === "duplicate-id" ? finding.message : `${finding.file}:${finding.line}`}
        </p>
      </div>
    {:else}
      <p class="row">
        <span class={["chevron", { open: unfolded.has(rule) }]}><Icon name="chevron" size={12} /></span>
        <span class="grow cut">{isBroken ? `${(total - listed).toLocaleString()} more` : RULES[rule]}</span>
        {#if !isBroken}<span class="muted small">{total.toLocaleString()}</span>{/if}
      </p>
    {/if}
  {/snippet}
  {#snippet detail({ finding, rule, broken: isBroken, total, fixable })}
    <div>
      {#if finding}<p class="muted small">{finding.file}:{finding.line} · saved {timeWords(finding.modified)}</p>{/if}
      <h2>{finding ? finding.title || finding.file : `${RULES[rule]} (${total.toLocaleString()})`}</h2>
    </div>
    <p class="row wrap">
      <span class={["chip", { warn: isBroken }]}>{rule}</span>{#if fixable}<span class="chip good">
          Can be fixed
        </span>{/if}
    </p>
    {#if finding}<p>{finding.message}</p>{/if}
    {#if !isBroken}
      <p class="muted">Memex writes this on what it creates. Emacs, search and the agenda work as well without it.</p>
    {/if}
    {#if finding?.daily}<p class="muted">It is in a daily log, which Memex never rewrites.</p>{/if}
    {#if finding && around.value}
      {const { before, own, after } = $derived(around.value)}
      <pre>{before}<mark>{own}</mark>{["", ...after].join("\n").trimEnd()}</pre>
    {/if}
  {/snippet}
</Finder>

<style>
  .summary {
    padding: 8px 18px;
    border-bottom: 1px solid var(--line);
  }
  b {
    font-weight: 600;
  }
  .under {
    padding-left: 20px;
  }
</style>
