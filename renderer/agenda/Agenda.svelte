<script lang="ts">
  import { counted } from "../../core/base/wording.ts";
  import { REVIEW_STEPS } from "../../core/features/tasks/review-steps.ts";
  import { editor } from "../editor/editor.svelte.ts";
  import Note from "../reading/Note.svelte";
  import { Preview } from "../reading/preview.svelte.ts";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { stampWords } from "../ui/dates.ts";
  import Finder from "../ui/Finder.svelte";
  import type { Action } from "../ui/keys.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { keyed, matches, Selection } from "../ui/selection.svelte.ts";
  import Tabs from "../ui/Tabs.svelte";
  import { attempt } from "../ui/toast.svelte.ts";
  import { answerReminder } from "./reminder.ts";
  import ReviewSteps from "./ReviewSteps.svelte";
  import { type Line, loadLines, type Mode, MODES } from "./rows.ts";
  import { projectActions, taskActions } from "./task-actions.ts";

  /** An old folder can have thousands overdue, which must not bury today. */
  const MAX_OVERDUE = 100;
  const EMPTY: Record<Mode, [string, string]> = {
    Overview: [
      "All clear",
      "Tasks show here once they are NEXT, WAITING or have a date. Try capturing “remind me tomorrow to call the dentist”.",
    ],
    Today: ["Nothing planned today", "Projects has every open task. Choose one there, and schedule it."],
    Week: ["Nothing planned in these seven days", "Projects has every open task. Choose one there, and schedule it."],
    Projects: ["No open tasks", "Capture one with +name to start a project."],
    Tags: ["No open tasks", "Capture one with #name to tag it."],
    Review: ["Nothing here", "Go on to the next step."],
  };

  let query = $state("");
  let mode = $state<Mode>("Overview");
  let weeks = $state(0);
  let step = $state(0);
  const loaded = new LiveQuery(() => loadLines(mode, mode === "Week" ? weeks * 7 : 0));
  const shownMode = $derived(loaded.value?.mode ?? mode);

  const shown = $derived(
    (loaded.value?.lines ?? []).filter(({ title, task, path, tags }) =>
      matches(query, title, task?.todo, task?.category, ...path, ...tags.map((tag) => `#${tag} tag:${tag}`)),
    ),
  );
  function listed(): readonly Line[] {
    const [name, title = ""] = REVIEW_STEPS[step] ?? [];
    if (shownMode === "Review")
      return shown.filter(({ group }) => group === name).map((line) => ({ ...line, group: title }));
    const overdue = shownMode === "Overview" ? shown.filter(({ group }) => group === "Overdue") : [];
    if (overdue.length <= MAX_OVERDUE) return shown;
    const group = `Overdue: ${MAX_OVERDUE} of ${overdue.length.toLocaleString()}. Today has them all`;
    return [...overdue.slice(0, MAX_OVERDUE).map((line) => ({ ...line, group })), ...shown.slice(overdue.length)];
  }
  // The group is no part of the key, so that the selection follows a task which has been given another day.
  const rows = $derived(keyed(listed(), ({ file, task, title }) => `${file} ${task?.key ?? title}`));
  const selection = new Selection(
    () => rows,
    () => [query, shownMode, step, weeks].join(),
  );
  const chosen = $derived(selection.current);
  const place = $derived(chosen && { file: chosen.file, line: chosen.line });
  const preview = new Preview(() => place);
  const tasks = $derived(selection.acted.flatMap(({ task }) => task ?? []));

  const turns: Action[] = $derived.by(() => {
    if (mode === "Week") {
      return [
        { label: "Next week", keys: "Alt+ArrowRight", run: () => weeks++ },
        { label: "Week before", keys: "Alt+ArrowLeft", run: () => weeks-- },
      ];
    }
    if (mode !== "Review") return [];
    const isLast = step === REVIEW_STEPS.length - 1;
    const finish = (): unknown => ([mode, step] = ["Week", 0]);
    return [
      {
        label: isLast ? "Plan the week" : "Next step",
        keys: "Alt+ArrowRight",
        run: () => (isLast ? finish() : step++),
      },
      ...(step > 0 ? [{ label: "Step before", keys: "Alt+ArrowLeft", run: () => step-- }] : []),
    ];
  });
  const actions = $derived([
    ...(place ? [{ label: "Open", keys: "Enter", run: () => call("open note", preview.followed ?? place) }] : []),
    ...(mode === "Review" ? turns : []),
    ...(chosen?.state && chosen.task && tasks.length === 1 ? projectActions(chosen.task, chosen.state) : []),
    ...taskActions(tasks, !!chosen?.state),
    ...(place && !chosen?.state
      ? [{ label: "Edit", keys: "Mod+E", run: () => editor.open(preview.followed ?? place) }]
      : []),
    ...(chosen ? [...preview.actions, ...selection.markActions] : []),
    ...(mode === "Review" ? [] : turns),
  ]);

  $effect(() => {
    const { today, reminder } = app.destination;
    if (today) [mode, query] = ["Today", ""];
    if (reminder) void attempt(() => answerReminder(reminder));
  });

  const note = $derived.by(() => {
    const { trouble, unlisted } = loaded.value ?? {};
    if (selection.marked.size > 0) return `${counted(tasks.length, "task")} chosen`;
    const count = shownMode === "Overview" ? shown.length : rows.length;
    const rest = unlisted && !query ? `; ${unlisted.toLocaleString()} more under Projects` : "";
    return trouble ?? (count > 0 ? counted(count, "item") + rest : "");
  });
</script>

<Finder
  label="Filter by words or #tag"
  bind:query
  {selection}
  source={loaded}
  subjectOf={({ file, line }) => ({ file, line })}
  {actions}
  {note}
  several
  stale={shownMode !== mode}
  empty={query ? ["Nothing matches", "This list has no item with these words or tags."] : EMPTY[shownMode]}
>
  {#snippet above()}
    <Tabs label="Lists of tasks" names={MODES} bind:chosen={mode} />
    {#if mode === "Review"}<ReviewSteps bind:step lines={loaded.value?.lines ?? []} />{/if}
  {/snippet}
  {#snippet row({ task, title, path, file, tags, time, note, tone })}
    <p class="row">
      {#if time}<time>{time}</time>{/if}
      {#if task?.todo}<span class={["chip", { accent: task.todo === "NEXT" }]}>{task.todo}</span>{/if}
      {#if task?.priority}<span class="chip" title="Priority">{task.priority}</span>{/if}
      <span class="grow cut title">{title}</span>
    </p>
    {const home = $derived(shownMode === "Projects" ? [] : [path.at(-1) ?? task?.category ?? file])}
    <p class="row muted small">
      <span class="grow cut">{[...home, ...tags.map((tag) => `#${tag}`)].join("  ")}</span>
      <span class={tone}>{note}</span>
    </p>
  {/snippet}
  {#snippet detail({ task, state })}
    <Note {preview}>
      {#if task?.scheduled}<p>Scheduled for {stampWords(task.scheduled)}</p>{/if}
      {#if task?.deadline}<p>Due {stampWords(task.deadline)}</p>{/if}
      {#if state === "stuck"}<p class="message warn">
          This project has no next action. Let the model draft one, or write your own.
        </p>{:else if state}<p class="message good">Nothing is left to do here. Archive it, or add a step.</p>{/if}
      {#if task && !task.editable}<p class="muted small">
          Memex does not write to this file. Change the task in your editor.
        </p>{/if}
    </Note>
  {/snippet}
</Finder>

<style>
  .title {
    font-weight: 500;
  }
  time {
    flex: none;
    color: var(--accent);
    font-variant-numeric: tabular-nums;
    font-weight: 600;
  }
  .muted .cut {
    white-space: pre;
  }
  .late {
    color: var(--bad);
  }
  .near {
    color: var(--warn);
  }
</style>
