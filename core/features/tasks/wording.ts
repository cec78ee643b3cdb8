// Tasks as text for a person.
import { counted } from "../../base/wording.ts";
import { wallStamp } from "../../formats/org/timestamp.ts";
import type { Agenda } from "../../notes/tasks/agenda.ts";
import type { Calendar, DayItem } from "../../notes/tasks/calendar.ts";
import { dayNote } from "../../notes/tasks/day-note.ts";
import { AGENDA_GROUPS, GROUP_TITLES } from "../../notes/tasks/groups.ts";
import type { OpenTask, OpenTasks } from "../../notes/tasks/open-tasks.ts";
import type { ProjectRow, TaskRow } from "../../notes/tasks/summary.ts";
import { problemLines } from "../../vault/listing.ts";
import { notSequentialNotice } from "./notices.ts";
import { REVIEW_STEPS } from "./review-steps.ts";
import type { Review } from "./review.ts";
import type { TaskReceipt } from "./state.ts";
import type { Upkeep } from "./upkeep.ts";

export type ShownAgenda = Agenda & { onlySomeday?: true; days?: Calendar["days"]; ics?: string };

function upkeepLines({ promoted, unmarked, problems }: Pick<Upkeep, "promoted" | "unmarked" | "problems">): string[] {
  return [
    ...promoted.map(({ title, project, target }) => `Next in ${project}: ${title}  (${target})`),
    ...unmarked.map(notSequentialNotice).map(({ title, body }) => `${title}. ${body}`),
    ...problemLines(problems),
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

function headOf({ todo, priority, title }: TaskRow): string {
  return [todo, priority && `[#${priority}]`, title].filter(Boolean).join(" ");
}

function itemLine(item: OpenTask, today: string): string {
  const { when, warning, target } = item;
  const word = when && { deadline: "due", scheduled: "scheduled", appointment: "" }[when.kind];
  const day = when && (when.date !== today ? when.date : word && "today");
  const date = [word, day, when?.time, warning && "(deadline near)"].filter(Boolean).join(" ");
  return `  ${headOf(item)}${date && `, ${date}`}  (${target})`;
}

function dayLine(item: DayItem): string {
  const { time, until } = item.when;
  const words = [headOf(item), item.event?.location, dayNote(item)].filter(Boolean).join(", ");
  return `  ${[time, until].filter(Boolean).join("-").padEnd(11)}  ${item.category}: ${words}  (${item.event ? "calendar" : item.target})`;
}

function showDays(days: Calendar["days"], today: string): string[] {
  return days.map(({ date, items }) => {
    const heading = `${wallStamp(Date.parse(date), false).slice(1, -1)}${date === today ? " (today)" : ""}`;
    return [heading, ...(items.length > 0 ? items.map(dayLine) : ["  Nothing planned."])].join("\n");
  });
}

function unevaluatedLines({ unevaluated }: Agenda): string[] {
  const lines = unevaluated.map((row) => `  ${headOf(row)}: ${row.reason}  (${row.target})`);
  return lines.length > 0 ? [["Diary expressions that are not worked out", ...lines].join("\n")] : [];
}

export function showAgenda(agenda: ShownAgenda): string {
  const { today, items, anytime, finished, someday, unlisted, days, problems } = agenda;
  if (agenda.onlySomeday) {
    const lines = someday.map((item) => itemLine(item, today));
    return [
      lines.length > 0 ? [GROUP_TITLES.someday, ...lines].join("\n") : "Nothing is in Someday.",
      ...problemLines(problems),
    ].join("\n\n");
  }
  const remarks = [...unevaluatedLines(agenda), ...problemLines(problems)];
  if (days) return [...showDays(days, today), ...remarks].join("\n\n");
  const groups = AGENDA_GROUPS.flatMap((group) => {
    const own = [...items, ...finished, ...anytime].filter((item) => item.group === group);
    return own.length > 0 ? [[GROUP_TITLES[group], ...own.map((item) => itemLine(item, today))].join("\n")] : [];
  });
  const rest = unlisted > 0 ? [`${counted(unlisted, "more open task")}: see \`memex tasks\`.`] : [];
  if (someday.length > 0) rest.push(`${counted(someday.length, "task")} in Someday: see \`memex agenda --someday\`.`);
  return [...(groups.length > 0 ? groups : ["Nothing on the agenda."]), ...rest, ...remarks].join("\n\n");
}

export function showOpenTasks({ today, groups, total, problems }: OpenTasks): string {
  const lists = groups.map(({ title, tasks }) => [title, ...tasks.map((task) => itemLine(task, today))].join("\n"));
  return [...lists, `${counted(total, "open task")}.`, ...problemLines(problems)].join("\n\n");
}

export function showReview(review: Review): string {
  const steps = REVIEW_STEPS.map(([name, title, question], at) => {
    const lines =
      name === "learned" || name === "returned"
        ? review[name].map((hit) => `  ${hit.title}  (${hit.file}:${hit.line})`)
        : name === "done"
          ? review.done.map((task) => `  ${task.closed}  ${task.title}`)
          : review[name].map((item) => itemLine(item, review.today));
    return [`${at + 1}. ${title}: ${lines.length > 0 ? question : "nothing."}`, ...lines].join("\n");
  });
  return [`The week from ${review.since} to ${review.today}`, ...steps].join("\n\n");
}

export function showProjects({ projects }: { projects: readonly ProjectRow[] }): string {
  const lines = projects.map(({ title, open, done, sequential, stuck, finished, target }) => {
    const facts = [
      `${done} of ${open + done} done`,
      sequential && "sequential",
      stuck && "stuck",
      finished && "finished",
    ].filter(Boolean);
    return `${title}: ${facts.join(", ")}  (${target})`;
  });
  return lines.join("\n") || "No open projects. Capture a task with +name to start one.";
}
