/** In the order shown. */
export const AGENDA_GROUPS = [
  "overdue",
  "today",
  "next",
  "upcoming",
  "waiting",
  "stuck",
  "review",
  "finished",
  "anytime",
  "someday",
] as const;

export type AgendaGroup = (typeof AGENDA_GROUPS)[number];

export const GROUP_TITLES: Readonly<Record<AgendaGroup, string>> = {
  overdue: "Overdue",
  today: "Today",
  next: "Next",
  upcoming: "Upcoming",
  waiting: "Waiting",
  stuck: "Stuck projects",
  review: "Needs review",
  finished: "Finished projects, ready to archive",
  anytime: "Any time",
  someday: "Someday",
};
