import type { AgendaItem } from "../core/notes/tasks/agenda.ts";
import type { Session } from "./session.ts";

/** The NEXT tasks, soonest first. Only files that the watcher has reported are read again. */
export async function nextTasks(session: Session): Promise<AgendaItem[]> {
  const { readAgenda } = await import("../core/notes/tasks/agenda.ts");
  const { items } = await readAgenda(session.memex, { trustWatcher: true });
  return items.filter(({ todo }) => todo === "NEXT");
}
