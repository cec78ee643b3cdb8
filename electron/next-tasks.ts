import type { AgendaItem } from "../core/notes/tasks/agenda.ts";
import type { Session } from "./session.ts";

/** The NEXT tasks, soonest first. Only files that the watcher has reported are read again. */
export async function nextTasks(session: Session): Promise<AgendaItem[]> {
  const { readAgenda } = await import("../core/notes/tasks/agenda.ts");
  const { items } = await readAgenda(session.memex, { trustWatcher: true });
  return items.filter(({ todo }) => todo === "NEXT");
}

/** The same for the tray, which is open to view, so it shows no private words. */
export async function trayTasks(session: Session): Promise<Pick<AgendaItem, "file" | "line" | "title">[]> {
  const { redactedTitle } = await import("../core/features/reminders/notices.ts");
  return (await nextTasks(session)).map((task) => ({ file: task.file, line: task.line, title: redactedTitle(task) }));
}

export interface DueTask {
  readonly label: string;
  readonly task: { readonly target: string; readonly key: string };
}

/** What is on today, by its time, and then what is overdue. It shows no private words either. */
export async function dueTasks(session: Session): Promise<DueTask[]> {
  const { readCalendar } = await import("../core/notes/tasks/calendar.ts");
  const { redactedTitle } = await import("../core/features/reminders/notices.ts");
  const [today] = (await readCalendar(session.memex, 1, { trustWatcher: true })).days;
  const due = new Map<string, DueTask>();
  for (const item of today?.items ?? []) {
    const { target, key, late, when } = item;
    const label = [when.time ?? (late > 0 && "Overdue:"), redactedTitle(item)].filter(Boolean).join(" ");
    if (late >= 0 && !due.has(target)) due.set(target, { label, task: { target, key } });
  }
  return [...due.values()];
}
