import { explain } from "../../core/base/problem.ts";
import type { EntryRow } from "../../core/notes/tasks/locate.ts";
import type { TaskReceipt } from "../../core/features/tasks/state.ts";
import type { TaskRow } from "../../core/notes/tasks/summary.ts";
import { call } from "../ui/bridge.ts";
import { pick, prompt } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { attempt, say, sayDone } from "../ui/toast.svelte.ts";

function report(receipt: TaskReceipt): void {
  const { message, promoted, unmarked, problems } = receipt;
  const text = [
    message,
    ...promoted.map(({ title }) => `Next: ${title}`),
    ...problems.map(({ reason }) => reason),
  ].join(" ");
  const [project] = unmarked;
  if (!project) return sayDone(text, receipt);
  say({
    text: `${text} Nothing followed, as “${project.title}” is not sequential.`,
    lasting: true,
    action: {
      label: "Make it sequential",
      keys: "Mod+Shift+O",
      run: () => attempt(() => setSequential(project, true)),
    },
  });
}

async function setSequential({ target, key }: EntryRow, on: boolean): Promise<void> {
  report(await call("project sequential", { project: target, key, off: !on }));
}

async function setState({ target, key }: EntryRow, keyword: string | null): Promise<void> {
  if (keyword) report(await call("state", { target, key, keyword }));
}

async function move({ target, key }: EntryRow): Promise<void> {
  const { projects } = await call("project list", {});
  const to = await pick<{ project: string; projectKey?: string }>({
    title: "Move to the project…",
    choices: projects
      .filter((project) => project.editable && project.target !== target)
      .map((project) => ({
        label: project.title,
        note: project.file,
        value: { project: project.target, projectKey: project.key },
      })),
    create: (name) => ({ label: name, note: "New project", value: { project: name } }),
  });
  if (to) report(await call("move", { target, key, ...to }));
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

export function taskActions(task: TaskRow, stuck: boolean): Action[] {
  if (!task.editable) return [];
  const { open, done } = task.keywords;
  const choices = [...open, ...done].filter((word) => word !== task.todo).map((word) => ({ label: word, value: word }));
  const state = {
    label: "State…",
    keys: "Mod+T",
    run: async () => setState(task, await pick({ title: "Set the state to…", choices })),
  };
  const sequential = { label: "Make a project sequential…", keys: "Mod+O", run: chooseSequential };
  if (stuck) {
    return [
      { label: "Draft a next action", keys: "Mod+Enter", run: () => addNextAction(task, true) },
      { label: "Write one…", keys: "Mod+E", run: () => addNextAction(task, false) },
      state,
      sequential,
    ];
  }
  return [
    ...(task.todo && done[0] ? [{ label: "Done", keys: "Mod+Enter", run: () => setState(task, done[0] ?? null) }] : []),
    state,
    { label: "Move to a project…", keys: "Mod+M", run: () => move(task) },
    sequential,
  ];
}
