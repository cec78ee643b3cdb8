<script lang="ts">
  import { untrack } from "svelte";
  import { counted } from "../../core/base/wording.ts";
  import { REVIEW_STEPS } from "../../core/features/tasks/review-steps.ts";
  import { isoDay } from "../../core/formats/org/timestamp.ts";
  import { editNote, editorAction, openNote } from "../note/open.ts";
  import Excerpt from "../reading/Excerpt.svelte";
  import { Preview } from "../reading/preview.svelte.ts";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { Drag } from "../ui/drag.svelte.ts";
  import DragLabel from "../ui/DragLabel.svelte";
  import Finder from "../ui/Finder.svelte";
  import type { Group } from "../ui/List.svelte";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { keyed, matches, type Row, Selection } from "../ui/selection.svelte.ts";
  import { attempt, say } from "../ui/toast.svelte.ts";
  import DropPanel from "./DropPanel.svelte";
  import { moveByOne, targetAt } from "./drops.ts";
  import { Insertion } from "./insertion.svelte.ts";
  import { Lists } from "./lists.svelte.ts";
  import ListTabs from "./ListTabs.svelte";
  import NewTask from "./NewTask.svelte";
  import { answerReminder } from "./reminder.ts";
  import {
    isHeadline,
    type Line,
    type Loaded,
    loadLines,
    type Mode,
    NEW_TASKS,
    type Section,
    tasksOf,
  } from "./rows.ts";
  import SectionHeading from "./SectionHeading.svelte";
  import { projectActions, report, taskActions } from "./task-actions.ts";
  import TaskDetail from "./TaskDetail.svelte";
  import TaskLine from "./TaskLine.svelte";
  import { Ticks } from "./ticks.svelte.ts";

  /** An old folder can have thousands overdue, which must not bury today. */
  const MAX_OVERDUE = 10;
  const EMPTY: Record<Mode, [string, string]> = {
    Overview: ["All clear", "Add a task with New task, or capture “remind me tomorrow to call the dentist”."],
    Today: ["Nothing planned today", "Add a task with New task, or drag one to Today from any other list."],
    Week: ["Nothing planned in these seven days", "Projects has every open task. Choose one there, and schedule it."],
    Projects: ["No open tasks", "Add one with +name in it to start a project."],
    Tags: ["No open tasks", "Add one with #name in it to tag it."],
    Review: ["Nothing here", "Go on to the next step."],
    Someday: [
      "Nothing is put off",
      "Someday keeps what you may do one day out of the other lists. The weekly review brings it up.",
    ],
  };

  let finder: { focus(): void } | undefined;
  let query = $state("");
  const ticks = new Ticks();
  const loaded: LiveQuery<Loaded> = new LiveQuery(() => loadLines(mode, mode === "Week" ? lists.weeks * 7 : 0));
  const data = $derived(ticks.frozen ?? loaded.value);
  // What is typed for one list is added to it, by losing the focus, before the next is shown.
  const lists: Lists = new Lists(
    () => data,
    () => {
      finder?.focus();
      ticks.release();
      selection.release();
    },
  );
  const mode = $derived(lists.mode);
  const shownMode = $derived(data?.mode ?? mode);
  const sectionOf = $derived(new Map([NEW_TASKS, ...(data?.sections ?? [])].map((section) => [section.key, section])));

  const shown = $derived(
    (data?.lines ?? []).filter(
      ({ group, title, task, path, tags }) =>
        (shownMode !== "Review" || sectionOf.get(group)?.step === REVIEW_STEPS[lists.step ?? 0]?.[0]) &&
        matches(
          query,
          title,
          task?.todo,
          task?.category,
          task?.fileTitle,
          ...path,
          ...(task?.tags ?? tags).map((tag) => `#${tag} tag:${tag}`),
        ),
    ),
  );
  const overdue = $derived(shownMode === "Overview" ? shown.filter(({ group }) => group === "overdue").length : 0);
  // The section is no part of the key, so that the selection follows a task which has been given another day.
  const rows = $derived(
    keyed(
      shown.toSpliced(MAX_OVERDUE, Math.max(0, overdue - MAX_OVERDUE)),
      ({ file, task, title }) => `${file} ${task?.key ?? title}`,
    ),
  );
  const selection = new Selection(
    () => rows,
    () => [query, shownMode, lists.step, lists.weeks].join(),
  );
  const chosen = $derived(selection.current);
  /** While the list stands still, a tick has moved the entries below it to other lines. */
  const linesNow = $derived(
    new Map((ticks.frozen ? loaded.value?.lines : [])?.map(({ file, task, line }) => [`${file} ${task?.key}`, line])),
  );
  const placeOf = ({ file, line, task, event }: Line): { file: string; line: number } | undefined =>
    event ? undefined : { file, line: (task && linesNow.get(`${file} ${task.key}`)) ?? line };
  const place = $derived(chosen && placeOf(chosen));
  const preview = new Preview(() => place);
  const tasks = $derived(tasksOf(selection.acted));

  let adding = $state.raw<Insertion | null>(null);
  const groups = $derived.by(() => {
    const filled = new Set([...rows.map(({ group }) => group), adding?.section.key]);
    return [...sectionOf.values()].filter(({ key, permanent }) => filled.has(key) || (permanent && !query));
  });
  /** The row that the field follows; with none, it ends its section. */
  const gapAfter = $derived(adding?.after && rows.find(({ task }) => task?.key === adding?.after?.key));

  function startAdding(section: Section, after?: Line): void {
    finder?.focus();
    query = "";
    adding = new Insertion(section, after ?? data?.lines.findLast(({ group }) => group === section.key));
  }

  function addHere(): void {
    const section = sectionOf.get(chosen?.group ?? "");
    if (section?.belonging) startAdding(section, chosen);
    else
      startAdding((shownMode === "Tags" ? undefined : data?.sections.find(({ belonging }) => belonging)) ?? NEW_TASKS);
  }

  async function add(text: string, at: Insertion): Promise<void> {
    report(await at.add(text));
    ticks.release();
  }

  function stopAdding(at: Insertion): void {
    if (adding !== at) return;
    adding = null;
    if (document.activeElement?.matches("body, input[aria-label='New task']")) finder?.focus();
  }

  const projects = new LiveQuery(async () =>
    (await call("project list", {})).projects.filter(({ editable, someday }) => editable && !someday),
  );
  const drag = new Drag<ReadonlySet<string>>((_keys, under, y) =>
    data && moving.length > 0
      ? targetAt(under, y, moving, { loaded: data, rows, projects: projects.value ?? [] })
      : null,
  );
  /** Found again by their keys, as the files may change during a drag. */
  const moving: Line[] = $derived(drag.load ? rows.filter(({ key }) => drag.load?.has(key)) : []);

  function onpress(line: Line & Row, event: PointerEvent): void {
    drag.press(event, () => {
      ticks.release();
      // A message would lie over the projects.
      say(null);
      if (!selection.marked.has(line.key)) selection.marked.clear();
      selection.choose(line.key);
      const keys = selection.acted.flatMap(({ key, task }) => (task?.editable ? key : []));
      return keys.length > 0 ? new Set(keys) : null;
    });
  }

  const shift = (side: "before" | "after"): unknown => data && moveByOne(data, selection.acted, side);
  const actions = $derived([
    ...(place ? [{ label: "Open", keys: "Enter", run: () => openNote(preview.followed ?? place) }] : []),
    ...(mode === "Review" ? lists.actions : []),
    ...(chosen?.state && chosen.task && tasks.length === 1 ? projectActions(chosen.task, chosen.state) : []),
    ...taskActions(tasks, !!chosen?.state, shift),
    { label: "New task", keys: "Alt+Enter", run: addHere },
    ...(place && !chosen?.state
      ? [{ label: "Edit", keys: "Mod+E", run: () => editNote(preview.followed ?? place) }]
      : []),
    ...(place
      ? [editorAction(preview.followed ?? place), ...(preview.lags ? [] : preview.actions), ...selection.markActions]
      : []),
    ...(mode === "Review" ? [] : lists.actions),
  ]);

  $effect(() => {
    const { today, reminder } = app.destination;
    if (today) {
      query = "";
      untrack(() => lists.turn({ mode: "Today" }));
    }
    if (reminder) void attempt(() => answerReminder(reminder));
  });

  // No file changes at midnight. A timer for that moment would be late after a sleep.
  $effect(() => {
    const timer = setInterval(() => data?.today === isoDay(new Date()) || app.changed(), 60_000);
    return () => clearInterval(timer);
  });

  const note = $derived.by(() => {
    const { trouble, unlisted } = data ?? {};
    if (selection.marked.size > 0) return `${counted(tasks.length, "task")} chosen`;
    const rest = unlisted && !query ? `; ${unlisted.toLocaleString()} more under Projects` : "";
    return trouble ?? (shown.length > 0 ? counted(shown.length, "item") + rest : "");
  });
</script>

{#snippet heading({ key, label }: Group)}
  {const section = $derived(sectionOf.get(key))}
  {#if label}
    <SectionHeading
      {label}
      file={section?.file}
      detail={key === "overdue" && overdue > MAX_OVERDUE
        ? `${MAX_OVERDUE} of ${overdue.toLocaleString()}. Today has them all.`
        : section?.detail}
      onadd={section?.belonging && (() => startAdding(section))}
    />
  {/if}
{/snippet}

{#snippet between({ key }: Group, after: (Line & Row) | null)}
  {#if adding?.section.key === key && after?.key === (gapAfter?.group === key ? gapAfter.key : undefined)}
    <div class="gap" {@attach (gap) => gap.scrollIntoView({ block: "nearest" })}></div>
  {/if}
{/snippet}

{#snippet dropPanel()}
  <DropPanel
    today={data?.today ?? ""}
    projects={moving.every(({ task }) => isHeadline(task)) ? (projects.value ?? []) : null}
  />
{/snippet}

<div class={["agenda", { dragging: drag.load }]}>
  <Finder
    bind:this={finder}
    label="Filter by words or #tag"
    bind:query
    {selection}
    source={loaded}
    subjectOf={placeOf}
    {actions}
    {note}
    several
    share={64}
    list={{ dense: true, groups, heading, between, onpress, onclick: () => finder?.focus() }}
    cover={drag.load ? dropPanel : undefined}
    stale={shownMode !== mode}
    empty={query ? ["Nothing matches", "This list has no item with these words or tags."] : EMPTY[shownMode]}
  >
    {#snippet above()}
      <ListTabs {lists} faultyCalendars={data?.faultyCalendars ?? []} onadd={addHere} />
    {/snippet}
    {#snippet row(line)}
      {const { task } = $derived(line)}
      <TaskLine
        {line}
        section={sectionOf.get(line.group)}
        ticked={!!task && ticks.has(task)}
        ontick={() => attempt(() => task && data && ticks.toggle(task, data))}
      />
    {/snippet}
    {#snippet detail(line)}<TaskDetail {line} {preview} />{/snippet}
  </Finder>
  {#each adding ? [adding] : [] as at (at)}<NewTask
      on={at.section.belonging?.on}
      add={(text) => add(text, at)}
      close={() => stopAdding(at)}
    />{/each}
  {#if drag.load}
    <DragLabel {drag}>
      {#if moving.length > 1}{counted(moving.length, "task")}
      {:else if moving[0]}<Excerpt text={moving[0].title} file={moving[0].file} />{/if}
    </DragLabel>
  {/if}
</div>

<style>
  .agenda {
    display: contents;
  }
  .gap {
    height: 28px;
    margin-block: 2px;
    anchor-name: --new-task;
    scroll-margin: 36px;
  }
</style>
