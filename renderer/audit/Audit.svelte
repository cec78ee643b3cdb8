<script lang="ts">
  import { counted } from "../../core/base/wording.ts";
  import { type Finding, type Rule, RULES } from "../../core/features/audit/finding.ts";
  import { timeWords } from "../../electron/status-words.ts";
  import Finder from "../ui/Finder.svelte";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { confirm } from "../ui/dialogs.svelte.ts";
  import type { Action } from "../ui/keys.ts";
  import { Query } from "../ui/query.svelte.ts";
  import { keyed, matches, Selection } from "../ui/selection.svelte.ts";
  import { say, sayDone } from "../ui/toast.svelte.ts";

  const MAX_IN_GROUP = 25;
  const MAX_PREVIEWED = 100;

  let query = $state("");
  let runs = $state(0);
  // The audit reads every file, so it runs when asked for, and not on each change.
  const audit = new Query(
    (signal) => call("audit", {}, { signal }),
    () => [runs, app.shown],
  );

  const shown = $derived(
    (audit.value?.findings ?? []).filter(({ file, title, rule }) => matches(query, file, title, rule, RULES[rule])),
  );
  const rows = $derived(
    [...new Set(shown.map(({ rule }) => rule))].flatMap((rule) => {
      const found = shown.filter((finding) => finding.rule === rule);
      const amount = `${found.length > MAX_IN_GROUP ? `newest ${MAX_IN_GROUP} of ` : ""}${found.length.toLocaleString()}`;
      const group = `${RULES[rule]} (${amount})`;
      return keyed(
        found.slice(0, MAX_IN_GROUP).map((finding) => ({ ...finding, group })),
        ({ file, title }) => `${rule} ${file} ${title}`,
      );
    }),
  );
  const selection = new Selection(
    () => rows,
    () => query,
  );
  const chosen = $derived(selection.current);
  const entry = new Query(() => chosen && call("read", { file: chosen.file, line: chosen.line }));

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

  function actionsOn({ file, line, rule, fixable }: Finding): Action[] {
    return [
      { label: "Open", keys: "Enter", run: () => call("open note", { file, line }) },
      ...(fixable
        ? [
            { label: "Fix in this file…", keys: "Mod+Enter", run: () => fix({ rule: [rule], path: [file] }) },
            { label: "Fix all like it…", keys: "Mod+Shift+Enter", run: () => fix({ rule: [rule] }) },
          ]
        : []),
      ...(shown.some((finding) => finding.fixable)
        ? [{ label: "Fix everything…", keys: "Mod+Shift+F", run: () => fix({}) }]
        : []),
    ];
  }

  const actions = $derived([
    ...(chosen ? actionsOn(chosen) : []),
    { label: "Check again", keys: "Mod+R", run: () => runs++ },
  ]);
</script>

<Finder
  label="Filter by file or rule"
  bind:query
  {selection}
  source={audit}
  subjectOf={({ file, line }) => ({ file, line })}
  {actions}
  note={audit.value?.problems[0]?.reason ?? (shown.length > 0 ? counted(shown.length, "finding") : "")}
  empty={query
    ? ["Nothing matches", "No finding has these words."]
    : [
        "Everything is in order",
        "Every entry has its dates and log, every ID is unique, and every link leads somewhere.",
      ]}
>
  {#snippet row({ title, file, line })}
    <p class="cut title">{title || file}</p>
    <p class="cut muted small">{file}:{line}</p>
  {/snippet}
  {#snippet detail({ title, file, line, message, rule, fixable, daily, modified })}
    <div>
      <p class="muted small">{file}:{line} · saved {timeWords(modified)}</p>
      <h2>{title || file}</h2>
    </div>
    <p class="row wrap">
      <span class="chip warn">{rule}</span>{#if fixable}<span class="chip good">Can be fixed</span>{/if}
    </p>
    <p>{message}</p>
    {#if daily}<p class="muted">It is in a daily log, which Memex never rewrites.</p>{/if}
    {#if entry.value}<pre>{entry.value.text.split("\n", 24).join("\n").trimEnd()}</pre>{/if}
  {/snippet}
</Finder>

<style>
  .title {
    font-weight: 500;
  }
</style>
