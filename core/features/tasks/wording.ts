// Tasks as text for a person.
import { counted } from "../../base/wording.ts";
import type { Agenda, AgendaItem } from "../../notes/tasks/agenda.ts";
import { AGENDA_GROUPS, GROUP_TITLES } from "../../notes/tasks/groups.ts";
import type { ProjectRow } from "../../notes/tasks/summary.ts";
import { troubleLines } from "../../vault/listing.ts";
import { unmarkedNotice } from "./notices.ts";
import type { TaskReceipt } from "./state.ts";
import type { Upkeep } from "./upkeep.ts";

function upkeepLines({ promoted, unmarked, problems }: Pick<Upkeep, "promoted" | "unmarked" | "problems">): string[] {
  return [
    ...promoted.map(({ title, project, target }) => `Next in ${project}: ${title}  (${target})`),
    ...unmarked.map(unmarkedNotice).map(({ title, body }) => `${title}. ${body}`),
    ...troubleLines(problems),
  ];
}

export function showPromotions(upkeep: Omit<Upkeep, "resting">): string {
  const none = upkeep.promoted.length === 0 && upkeep.problems.length === 0 ? ["Nothing to promote."] : [];
  const logged = upkeep.logged > 0 ? [`Logged ${counted(upkeep.logged, "state change")} made elsewhere.`] : [];
  return [...none, ...upkeepLines(upkeep), ...logged].join("\n");
}

export function showReceipt(receipt: TaskReceipt): string {
  return [receipt.message, ...upkeepLines(receipt)].join("\n");
}

function itemLine({ todo, priority, title, when, target }: AgendaItem, today: string): string {
  const word = when && { deadline: "due", scheduled: "scheduled", appointment: "" }[when.kind];
  const day = when && (when.date !== today ? when.date : word && "today");
  const date = [word, day, when?.time].filter(Boolean).join(" ");
  const head = [todo, priority && `[#${priority}]`, title].filter(Boolean).join(" ");
  return `  ${head}${date && `, ${date}`}  (${target})`;
}

export function showAgenda({ today, items, anytime, problems }: Agenda): string {
  const groups = AGENDA_GROUPS.flatMap((group) => {
    const lines = [...items, ...anytime].filter((item) => item.group === group).map((item) => itemLine(item, today));
    return lines.length > 0 ? [[GROUP_TITLES[group], ...lines].join("\n")] : [];
  });
  return [...(groups.length > 0 ? groups : ["Nothing on the agenda."]), ...troubleLines(problems)].join("\n\n");
}

export function showProjects({ projects }: { projects: readonly ProjectRow[] }): string {
  const lines = projects.map(({ title, open, done, sequential, stuck, target }) => {
    const facts = [`${done} of ${open + done} done`, sequential && "sequential", stuck && "stuck"].filter(Boolean);
    return `${title}: ${facts.join(", ")}  (${target})`;
  });
  return lines.join("\n") || "No open projects. Capture a task with +name to start one.";
}
