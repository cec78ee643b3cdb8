<script lang="ts">
  import { untrack } from "svelte";
  import { counted } from "../../core/base/wording.ts";
  import { REVIEW_STEPS } from "../../core/features/tasks/review-steps.ts";
  import { keysLabel } from "../../electron/keys-label.ts";
  import { editNote, openNote } from "../note/open.ts";
  import Note from "../reading/Note.svelte";
  import { Preview } from "../reading/preview.svelte.ts";
  import { app, navigate } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { stampWords } from "../ui/dates.ts";
  import { Drag, type Target } from "../ui/drag.svelte.ts";
  import Finder from "../ui/Finder.svelte";
  import Icon from "../ui/Icon.svelte";
  import type { Action } from "../ui/keys.ts";
  import type { Group } from "../ui/List.svelte";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { keyed, matches, type Row, Selection } from "../ui/selection.svelte.ts";
  import Tabs from "../ui/Tabs.svelte";
  import { attempt, say } from "../ui/toast.svelte.ts";
  import DropPanel from "./DropPanel.svelte";
  import { dropIn, moveByOne, onDay, onProject } from "./drops.ts";
  import NewTask from "./NewTask.svelte";
  import { answerReminder } from "./reminder.ts";
  import ReviewSteps from "./ReviewSteps.svelte";
  import { isMovable, type Line, loadLines, type Mode, MODES, NEW_TASKS, type Section } from "./rows.ts";
  import { projectActions, report, taskActions } from "./task-actions.ts";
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
  let mode = $state<Mode>("Overview");
  let weeks = $state(0);
  let step = $state(0);
  const loaded = new LiveQuery(() => loadLines(mode, mode === "Week" ? weeks * 7 : 0));
  const ticks = new Ticks();
  const data = $derived(ticks.frozen ?? loaded.value);
  const shownMode = $derived(data?.mode ?? mode);
  const sectionOf = $derived(new Map([NEW_TASKS, ...(data?.sections ?? [])].map((section) => [section.key, section])));

  const shown = $derived(
    (data?.lines ?? []).filter(
      ({ group, title, task, path, tags }) =>
        (shownMode !== "Review" || sectionOf.get(group)?.step === REVIEW_STEPS[step]?.[0]) &&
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
    () => [query, shownMode, step, weeks].join(),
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
  const tasks = $derived(selection.acted.flatMap(({ task }) => task ?? []));

  /** Where a task is being added. In a project, it is after a task. */
  interface Adding {
    readonly section: Section;
    after: { target: string; key: string } | undefined;
  }
  let adding = $state<Adding | null>(null);
  const groups = $derived.by(() => {
    const filled = new Set([...rows.map(({ group }) => group), adding?.section.key]);
    return [...sectionOf.values()].filter(({ key, permanent }) => filled.has(key) || (permanent && !query));
  });
  /** The row that the field follows; with none, it ends its section. */
  const gapAfter = $derived(adding?.after && rows.find(({ task }) => task?.key === adding?.after?.key));

  function startAdding(section: Section, after?: Line): void {
    finder?.focus();
    const own = data?.lines.filter(({ group }) => group === section.key);
    [query, adding] = ["", { section, after: section.isProject ? (after ?? own?.at(-1))?.task : undefined }];
  }

  function addHere(): void {
    const section = sectionOf.get(chosen?.group ?? "");
    if (section?.belonging) startAdding(section, chosen);
    else
      startAdding((shownMode === "Tags" ? undefined : data?.sections.find(({ belonging }) => belonging)) ?? NEW_TASKS);
  }

  async function add(text: string, at: Adding): Promise<void> {
    const added = await call("task add", {
      text,
      ...$state.snapshot(at.section.belonging),
      after: at.after?.target,
      key: at.after?.key,
    });
    report(added);
    ticks.release();
    if (at.after && !added.project) at.after = added;
  }

  function stopAdding(at: Adding): void {
    if (adding !== at) return;
    adding = null;
    if (document.activeElement?.matches("body, [aria-label='New task']")) finder?.focus();
  }

  /** What is typed for one list is added to it before the next is shown. */
  function turn(change: () => unknown): void {
    finder?.focus();
    ticks.release();
    change();
  }

  const projects = new LiveQuery(async () =>
    (await call("project list", {})).projects.filter(({ editable, someday }) => editable && !someday),
  );
  const drag = new Drag<ReadonlySet<string>>((_keys, under, y): Target | null => {
    if (moving.length === 0) return null;
    const tile = under.closest<HTMLElement>("[data-day], [data-project]");
    if (tile) {
      const { day, project } = tile.dataset;
      const to = projects.value?.find(({ target }) => target === project) ?? null;
      return { element: tile, ...(day ? onDay(moving, day) : onProject(moving, to)) };
    }
    const [row, group] = [under.closest<HTMLElement>("[data-row]"), under.closest<HTMLElement>("[data-group]")];
    const section = sectionOf.get(group?.dataset.group ?? "");
    const { top = 0, height = 0 } = row?.getBoundingClientRect() ?? {};
    const anchor = row ? rows[Number(row.dataset.row)] : undefined;
    const drop = data && section && dropIn(data, moving, section, anchor, y < top + height / 2 ? "before" : "after");
    const element = drop?.mark === "on" ? group : row;
    return drop && element ? { element, ...drop } : null;
  });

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

  const turns: Action[] = $derived.by(() => {
    if (mode === "Week") {
      return [
        { label: "Next week", keys: "Alt+ArrowRight", run: () => turn(() => weeks++) },
        { label: "Week before", keys: "Alt+ArrowLeft", run: () => turn(() => weeks--) },
      ];
    }
    if (mode !== "Review") return [];
    const isLast = step === REVIEW_STEPS.length - 1;
    const finish = (): unknown => ([mode, step] = ["Week", 0]);
    return [
      {
        label: isLast ? "Plan the week" : "Next step",
        keys: "Alt+ArrowRight",
        run: () => turn(isLast ? finish : () => step++),
      },
      ...(step > 0 ? [{ label: "Step before", keys: "Alt+ArrowLeft", run: () => turn(() => step--) }] : []),
    ];
  });
  const shift = (side: "before" | "after"): unknown => data && moveByOne(data, selection.acted, side);
  const actions = $derived([
    ...(place ? [{ label: "Open", keys: "Enter", run: () => openNote(preview.followed ?? place) }] : []),
    ...(mode === "Review" ? turns : []),
    ...(chosen?.state && chosen.task && tasks.length === 1 ? projectActions(chosen.task, chosen.state) : []),
    ...taskActions(tasks, !!chosen?.state, shift),
    { label: "New task", keys: "Alt+Enter", run: addHere },
    ...(place && !chosen?.state
      ? [{ label: "Edit", keys: "Mod+E", run: () => editNote(preview.followed ?? place) }]
      : []),
    ...(place
      ? [{ label: "Open in your editor", keys: "Mod+O", run: () => call("open note", preview.followed ?? place) }]
      : []),
    ...(place ? [...preview.actions, ...selection.markActions] : []),
    ...(mode === "Review" ? [] : turns),
  ]);

  $effect(() => {
    const { today, reminder } = app.destination;
    if (today) untrack(() => turn(() => ([mode, query] = ["Today", ""])));
    if (reminder) void attempt(() => answerReminder(reminder));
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
    <p class="heading">
      <span class="cut label">{label}</span>
      <span class="grow cut muted small">
        {key === "overdue" && overdue > MAX_OVERDUE
          ? `${MAX_OVERDUE} of ${overdue.toLocaleString()}. Today has them all.`
          : section?.detail}
      </span>
      {#if section?.belonging}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions -->
        <span class="plus" title="Add a task to {label}" onclick={() => startAdding(section)}>
          <Icon name="capture" size={14} />
        </span>
      {/if}
    </p>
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
    projects={moving.every(({ task }) => isMovable(task)) ? (projects.value ?? []) : null}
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
      <Tabs label="Lists of tasks" names={MODES} bind:chosen={() => mode, (name) => turn(() => (mode = name))}>
        {#snippet end()}
          {#if mode === "Week"}
            {#each turns.toReversed() as { label, run }, at (label)}
              <button
                class="tool"
                aria-label={label}
                title={label}
                onmousedown={(event) => event.preventDefault()}
                onclick={run}
              >
                {at ? "→" : "←"}
              </button>
            {/each}
          {/if}
          <button
            class="tool"
            title="New task ({keysLabel('Alt+Enter', app.state.platform)})"
            onmousedown={(event) => event.preventDefault()}
            onclick={addHere}
          >
            <Icon name="capture" size={14} /><span>New task</span>
          </button>
        {/snippet}
      </Tabs>
      {#if data?.faultyCalendars?.length}
        <p class="message warn small calendars">
          <span class="cut">Events may be missing or wrong in {data.faultyCalendars.join(", ")}.</span>
          <button class="link" onclick={() => navigate({ view: "settings", section: "calendars" })}>See why</button>
        </p>
      {/if}
      {#if mode === "Review"}
        <ReviewSteps
          bind:step={() => step, (to) => turn(() => (step = to))}
          steps={data?.lines.map(({ group }) => sectionOf.get(group)?.step) ?? []}
        />
      {/if}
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
    {#snippet detail({ task, state, event, reason, title, time, note: span })}
      {#if event}
        <div>
          <p class="muted small">{event.calendar}</p>
          <h2>{title}</h2>
        </div>
        <p>{[time || "All day", span].filter(Boolean).join(", ")}</p>
        {#if event.location}<p>{event.location}</p>{/if}
        <p class="muted small">Memex only reads this calendar.</p>
      {:else}
        <Note {preview}>
          {#if reason}<p class="message warn">{reason}</p>{/if}
          {#if task?.scheduled}<p>Scheduled for {stampWords(task.scheduled)}</p>{/if}
          {#if task?.deadline}<p>Due {stampWords(task.deadline)}</p>{/if}
          {#if state === "stuck"}<p class="message warn">
              This project has no next action. Let the model draft one, or write your own.
            </p>{:else if state}<p class="message good">Nothing is left to do here. Archive it, or add a step.</p>{/if}
          {#if task && !task.editable}<p class="muted small">
              Memex cannot change this here. Open it in your editor.
            </p>{/if}
        </Note>
      {/if}
    {/snippet}
  </Finder>
  {#each adding ? [adding] : [] as at (at)}<NewTask
      on={at.section.belonging?.on}
      add={(text) => add(text, at)}
      close={() => stopAdding(at)}
    />{/each}
  {#if drag.load}
    <p
      class="ghost cut"
      aria-hidden="true"
      style:left="{drag.x + 14}px"
      style:translate="min(0px, 100vw - {drag.x + 18}px - 100%)"
      style:top="{drag.y + 12}px"
    >
      {moving.length > 1 ? counted(moving.length, "task") : moving[0]?.title}
    </p>
  {/if}
</div>

<style>
  .agenda {
    display: contents;
  }
  .calendars {
    display: flex;
    flex: none;
    gap: 8px;
    padding: 5px 18px;
    border-radius: 0;
    white-space: nowrap;
  }
  .calendars button {
    flex: none;
    color: inherit;
    text-decoration: underline;
  }
  .heading {
    display: flex;
    gap: 8px;
    align-items: baseline;
    margin: 0 4px 2px 10px;
    padding-top: 7px;
    border-bottom: 1px solid var(--line);
    line-height: 22px;
  }
  .label {
    font-size: 13px;
    font-weight: 600;
  }
  .plus {
    display: grid;
    flex: none;
    align-self: center;
    width: 26px;
    height: 22px;
    border-radius: 5px;
    color: var(--muted);
    opacity: 0;
    place-items: center;
  }
  :global([data-group]:hover) .plus {
    opacity: 1;
  }
  .plus:hover,
  .tool:hover {
    background: var(--hover);
  }
  .gap {
    height: 28px;
    margin-block: 2px;
    anchor-name: --new-task;
    scroll-margin: 36px;
  }
  .tool {
    gap: 4px;
    min-height: 26px;
    padding: 0 6px;
    border: 0;
    background: none;
    color: var(--accent);
    font-size: 12.5px;
  }
  .ghost {
    position: fixed;
    z-index: 3;
    width: max-content;
    max-width: 240px;
    padding: 3px 10px;
    border: 1px solid var(--edge);
    border-radius: 6px;
    background: var(--raised);
    box-shadow: 0 4px 14px #0003;
    pointer-events: none;
  }
  .dragging :global(*) {
    cursor: grabbing;
  }
  .dragging .plus {
    visibility: hidden;
  }
  .dragging :global([data-row]:hover:not([aria-selected="true"])) {
    background: none;
  }
  .agenda :global([data-group][data-drop]) {
    border-radius: 7px;
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }
  .agenda :global([data-row][data-drop]) {
    border-radius: 0;
    box-shadow: 0 2px 0 var(--accent);
  }
  .agenda :global([data-row][data-drop="before"]) {
    box-shadow: 0 -2px 0 var(--accent);
  }
</style>
