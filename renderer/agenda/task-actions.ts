import { explain } from "../../core/base/problem.ts";
import { counted } from "../../core/base/wording.ts";
import { prioritiesIn } from "../../core/formats/org/priority.ts";
import type { EntryRow } from "../../core/notes/tasks/locate.ts";
import type { TaskReceipt } from "../../core/features/tasks/state.ts";
import type { TaskRow } from "../../core/notes/tasks/summary.ts";
import { call } from "../ui/bridge.ts";
import { stampWords } from "../ui/dates.ts";
import { pick, prompt } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { attempt, say, sayDone } from "../ui/toast.svelte.ts";
import { isHeadline } from "./rows.ts";

export function report(receipt: TaskReceipt): void {
  const { message, promoted, unmarked, problems } = receipt;
  const text = [
    message,
    ...promoted.map(({ title }) => `Next: ${title}`),
    ...problems.map(({ reason }) => reason),
  ].join(" ");
  if (problems.some(({ code }) => code === "keyword")) {
    const run = (): Promise<void> => attempt(declareNext);
    const why = `${message} No task became NEXT, as Emacs would not read NEXT in ${problems[0]?.file}.`;
    return say({ text: why, lasting: true, action: { label: "Add it to the #+TODO line", keys: "Mod+Shift+O", run } });
  }
  const [project] = unmarked;
  if (!project) return sayDone(text, receipt);
  say({
    text: `${text} No task became NEXT, as “${project.title}” is not sequential.`,
    lasting: true,
    action: {
      label: "Make it sequential",
      keys: "Mod+Shift+O",
      run: () => attempt(() => setSequential(project, true)),
    },
  });
}

async function declareNext(): Promise<void> {
  const { promoted, problems } = await call("promote", { declare: true });
  say({ text: [...promoted.map(({ title }) => `Next: ${title}`), ...problems.map(({ reason }) => reason)].join(" ") });
}

async function setSequential({ target, key }: EntryRow, on: boolean): Promise<void> {
  report(await call("project sequential", { project: target, key, off: !on }));
}

export function chosenOf(tasks: readonly EntryRow[]): { tasks: string[]; key: string[] } {
  return { tasks: tasks.map(({ target }) => target), key: tasks.map(({ key }) => key) };
}

function nameOf(tasks: readonly EntryRow[]): string {
  return tasks.length === 1 ? `“${tasks[0]?.title}”` : counted(tasks.length, "task");
}

type Setting = `task ${"state" | "schedule" | "deadline" | "rename" | "priority" | "tag" | "reorder"}`;

export async function set(name: Setting, tasks: readonly EntryRow[], to: string | null): Promise<void> {
  if (to !== null) report(await call(name, { ...chosenOf(tasks), to }));
}

/** In a vault, a task's one date is usually its due date, so that is the one to move. */
export function moveToDay(tasks: readonly TaskRow[], day: string): Promise<void> {
  const isOnlyDue = (task: TaskRow): boolean => !isHeadline(task) && task.scheduled === null;
  return set(tasks.every(isOnlyDue) ? "task deadline" : "task schedule", tasks, day);
}

/** Gives the action, to undo it. */
export async function finish(tasks: readonly EntryRow[]): Promise<string | null> {
  const receipt = await call("task state", { ...chosenOf(tasks), to: "finished" });
  report(receipt);
  return receipt.id;
}

async function setState(tasks: readonly TaskRow[]): Promise<void> {
  const allowed = tasks.map(({ keywords }) => [...keywords.open, ...keywords.done]);
  const choices = (allowed[0] ?? [])
    .filter((word) => allowed.every((own) => own.includes(word)) && tasks.some(({ todo }) => todo !== word))
    .map((word) => ({ label: word, value: word }));
  await set("task state", tasks, await pick({ title: "Set the state to…", choices }));
}

async function setDate(tasks: readonly TaskRow[], field: "scheduled" | "deadline"): Promise<void> {
  const from = tasks.length === 1 ? (tasks[0]?.[field] ?? null) : null;
  const to = await prompt({
    title: `${field === "deadline" ? "Deadline for" : "Schedule"} ${nameOf(tasks)}`,
    verb: "Set",
    text: "",
    note: "tomorrow 3pm, fri, 3 May, +2w, every Monday. “all day” drops the time, “once” the repeat, and “none” the date.",
    async read(typed) {
      if (typed.trim() === "") return from ? `Now ${stampWords(from)}` : "";
      const { stamp, repeats, list } = await call("task date", { to: typed, from });
      if (stamp && repeats) return `${stampWords(stamp)}, then ${repeats}`;
      return stamp ? stampWords(stamp) : list === "someday" && field === "scheduled" ? "Someday" : "No date";
    },
  });
  await set(field === "deadline" ? "task deadline" : "task schedule", tasks, to);
}

async function setPriority(tasks: readonly TaskRow[]): Promise<void> {
  const choices = [...prioritiesIn(tasks[0]?.priorities), "None"].map((value) => ({ label: value, value }));
  await set("task priority", tasks, await pick({ title: "Set the priority to…", choices }));
}

async function rename(task: TaskRow): Promise<void> {
  const { title } = await call("task read", task);
  await set("task rename", [task], await prompt({ title: "Rename the task", verb: "Rename", text: title }));
}

/** One task's own tags are edited as a whole. Several tasks each keep theirs. */
async function setTags(tasks: readonly TaskRow[]): Promise<void> {
  const [only] = tasks.length === 1 ? tasks : [];
  const own = only ? (await call("task read", only)).tags : [];
  const note = only ? "With spaces between them." : "Each is added. One with a minus before it is removed.";
  const typed = await prompt({
    title: `Tags of ${nameOf(tasks)}`,
    verb: "Set",
    text: own.join(" "),
    note,
    blank: !!only,
  });
  await set("task tag", tasks, typed === null ? null : [...own.map((tag) => `-${tag}`), typed].join(" "));
}

async function writeNotes(tasks: readonly TaskRow[]): Promise<void> {
  const [only] = tasks.length === 1 ? tasks : [];
  const text = only ? (await call("task read", only)).notes : "";
  const title = `${only ? "Notes of" : "Add a note to"} ${nameOf(tasks)}`;
  const to = await prompt({ title, verb: "Save", text, note: "Shift+Enter adds a line.", blank: !!only, long: true });
  if (to === null) return;
  // What an editor added while the dialog was open is kept, and the new text goes after it.
  const replace = !!only && (await call("task read", only)).notes === text;
  report(await call("task note", { ...chosenOf(tasks), to, replace }));
}

async function move(tasks: readonly EntryRow[]): Promise<void> {
  const { projects } = await call("project list", {});
  const to = await pick<{ to: string; projectKey?: string }>({
    title: "Move to the project…",
    choices: [
      ...projects
        .filter((project) => project.editable && !tasks.some(({ target }) => target === project.target))
        .map(({ title, fileTitle, target, key }) => ({
          label: title,
          note: fileTitle,
          value: { to: target, projectKey: key },
        })),
      { label: "Tasks", note: "No project", value: { to: "Tasks" } },
    ],
    create: (name) => ({ label: name, note: "New project", value: { to: name } }),
  });
  if (to) report(await call("task move", { ...chosenOf(tasks), ...to }));
}

async function remove(name: "task archive" | "task delete", tasks: readonly EntryRow[]): Promise<void> {
  report(await call(name, chosenOf(tasks)));
}

async function chooseSequential(): Promise<void> {
  const { projects } = await call("project list", {});
  const choices = projects
    .filter(({ editable }) => editable)
    .map((value) => ({
      label: value.title,
      note: value.sequential ? "Sequential: turn off" : "Make sequential",
      value,
    }));
  const project = await pick({ title: "Which project?", choices });
  if (project) await setSequential(project, !project.sequential);
}

/** With no draft to be had, the user can still write the action. */
async function addNextAction({ target: project, key, title }: EntryRow, drafting: boolean): Promise<void> {
  let [draft, note] = ["", ""];
  if (drafting) {
    const control = new AbortController();
    say({
      text: "Drafting a next action…",
      lasting: true,
      action: { label: "Stop", keys: "Esc", run: () => control.abort() },
    });
    try {
      const { text, by } = await call("project draft", { project, key }, { signal: control.signal });
      [draft, note] = [text, `Drafted by ${by}. Change it as you like: nothing is written until you accept.`];
    } catch (error) {
      note = explain(error);
    }
    say(null);
    if (control.signal.aborted) return;
  }
  const text = await prompt({ title: `Next action for “${title}”`, verb: "Accept", text: draft, note });
  if (text) report(await call("project add", { project, key, text, drafted: text === draft }));
}

export function projectActions(project: TaskRow, state: "stuck" | "finished"): Action[] {
  if (!project.editable) return [];
  return [
    state === "stuck"
      ? { label: "Draft a next action", keys: "Mod+Enter", run: () => addNextAction(project, true) }
      : { label: "Archive it", keys: "Mod+Enter", run: () => remove("task archive", [project]) },
    {
      label: state === "stuck" ? "Write one…" : "Add a step…",
      keys: "Mod+E",
      run: () => addNextAction(project, false),
    },
  ];
}

/** For one task or several. A project that is stuck or finished has its own first action. `shift` moves them by one row. */
export function taskActions(
  chosen: readonly TaskRow[],
  isProject: boolean,
  shift: (side: "before" | "after") => unknown,
): Action[] {
  const tasks = chosen.filter(({ editable }) => editable);
  const [first] = tasks;
  if (!first) return [];
  const finishes = tasks.every(({ todo }) => todo) && (!isProject || tasks.length > 1);
  const areHeadlines = tasks.every(isHeadline);
  const schedule = (to: string) => (): Promise<void> => set("task schedule", tasks, to);
  const undated = tasks.every(({ someday }) => someday)
    ? { label: "Take out of Someday", run: schedule("anytime") }
    : { label: "Put off to Someday", run: schedule("someday") };
  const sections: Record<string, (Action | false)[]> = {
    dates: [
      { label: "Schedule…", keys: "Mod+S", run: () => setDate(tasks, "scheduled") },
      { label: "Do today", keys: "Mod+Y", run: () => moveToDay(tasks, "today") },
      areHeadlines && (isProject || tasks.every(({ todo }) => todo)) && { ...undated, keys: "Mod+Shift+Y" },
      { label: "Deadline…", keys: "Mod+Shift+S", run: () => setDate(tasks, "deadline") },
    ],
    fields: [
      { label: "State…", keys: "Mod+T", run: () => setState(tasks) },
      tasks.length === 1 && { label: "Rename…", keys: "Mod+R", run: () => rename(first) },
      { label: "Priority…", keys: "Mod+I", run: () => setPriority(tasks) },
      { label: "Tags…", keys: "Mod+G", run: () => setTags(tasks) },
      areHeadlines && { label: "Notes…", keys: "Mod+J", run: () => writeNotes(tasks) },
    ],
    place: [
      areHeadlines && { label: "Move to a project…", keys: "Mod+M", run: () => move(tasks) },
      { label: "Move up", keys: "Alt+ArrowUp", run: () => shift("before") },
      { label: "Move down", keys: "Alt+ArrowDown", run: () => shift("after") },
      areHeadlines && { label: "Archive", keys: "Mod+Shift+A", run: () => remove("task archive", tasks) },
      { label: "Delete", keys: "Mod+D", run: () => remove("task delete", tasks) },
      areHeadlines && { label: "Make a project sequential…", keys: "Mod+Shift+O", run: chooseSequential },
    ],
  };
  return [
    ...(finishes ? [{ label: "Done", keys: "Mod+Enter", run: () => finish(tasks) }] : []),
    ...Object.entries(sections).flatMap(([section, actions]) =>
      actions.flatMap((action) => (action ? { ...action, section } : [])),
    ),
  ];
}
