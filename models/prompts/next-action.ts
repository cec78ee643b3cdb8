import type { Turn } from "../../core/base/model-types.ts";

export interface ProjectBrief {
  readonly title: string;
  readonly notes: string;
  readonly done: readonly string[];
  readonly open: readonly string[];
}

const INSTRUCTION =
  "You help with Getting Things Done. Given a stalled project, reply with the one small, concrete action that " +
  "would move it on: a single line that starts with a verb, under twelve words, in the project's own language. " +
  "If tasks are open, give the first step of the first one. Never repeat a finished task. " +
  "Invent no names, numbers or dates.";

export const NEXT_ACTION_EXAMPLES: readonly (readonly [ProjectBrief, string])[] = [
  [
    { title: "Replace the bike chain", notes: "", done: ["Measure the chain wear", "Buy a new chain"], open: [] },
    "Fit the new chain on the bike",
  ],
  [
    {
      title: "Choir concert",
      notes: "The church hall may be free.",
      done: ["Pick the songs"],
      open: ["Venue", "Posters"],
    },
    "Ask the church whether the hall is free",
  ],
  [
    { title: "Neuer Stromvertrag", notes: "", done: ["Zählerstand ablesen"], open: [] },
    "Stromtarife online vergleichen",
  ],
  [
    { title: "Move the blog to a new host", notes: "", done: [], open: ["Migrate the posts", "Switch the domain"] },
    "Export the posts from the old blog",
  ],
];

function describe({ title, notes, done, open }: ProjectBrief): string {
  const parts = [`Project: ${title}`, notes && `Notes: ${notes}`];
  if (done.length > 0) parts.push(`Finished: ${done.join("; ")}`);
  if (open.length > 0) parts.push(`Open: ${open.join("; ")}`);
  return [...parts, "Next action?"].filter(Boolean).join("\n");
}

export function nextActionTurns(project: ProjectBrief): Turn[] {
  return [
    { role: "system", text: INSTRUCTION },
    ...NEXT_ACTION_EXAMPLES.flatMap(([example, action]): Turn[] => [
      { role: "user", text: describe(example) },
      { role: "assistant", text: action },
    ]),
    { role: "user", text: describe(project) },
  ];
}

/** One short line. */
export const NEXT_ACTION_GRAMMAR = 'root ::= word (" " word){0,13}\nword ::= [^ \\n\\t"*:;\\[\\]<>]{1,40}';
