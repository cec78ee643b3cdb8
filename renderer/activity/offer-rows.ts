import type { Offer } from "../../core/features/filing/offers.ts";
import { call } from "../ui/bridge.ts";
import { prompt } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { sayDone } from "../ui/toast.svelte.ts";
import type { ActivityRow } from "./rows.ts";
import { rowTitle } from "./words.ts";

const SECTION_KEYS = ["Enter", "Alt+2", "Alt+3"];

const WORDS: Record<
  Offer["kind"],
  { badge: string; summary: (offer: Offer) => string; explanation: string; dismiss: string }
> = {
  replace: {
    badge: "Changed?",
    summary: ({ facts }) => `Does it replace “${rowTitle(facts[1] ?? "")}”?`,
    explanation: "Both are kept until you say so. A replaced fact stays beneath the new one, with the date.",
    dismiss: "Keep both",
  },
  sort: {
    badge: "Unsorted",
    summary: ({ sections }) => (sections.length > 0 ? `Move to ${sections.join(" or ")}?` : "Where does this belong?"),
    explanation: "No section was a sure fit. Search and Ask find it where it is.",
    dismiss: "Leave it",
  },
  section: {
    badge: "Section?",
    summary: ({ facts, sections }) => `Gather ${facts.length} unsorted facts under ${sections[0]}?`,
    explanation: "They seem to belong together.",
    dismiss: "Leave them",
  },
};

export function offerRow(offer: Offer): ActivityRow {
  const { id, kind, file, line, facts, sections } = offer;
  const { badge, summary, explanation, dismiss } = WORDS[kind];
  const accept = async (to?: string): Promise<void> => {
    const done = await call("tidy accept", { id, to });
    sayDone(done.message, done);
  };
  const elsewhere = async (): Promise<void> => {
    const to = await prompt({
      title: "Title of the section",
      verb: "Move",
      text: kind === "section" ? (sections[0] ?? "") : "",
    });
    if (to?.trim()) await accept(to);
  };
  const choices: Action[] =
    kind === "replace"
      ? [{ label: "Replace", keys: "Enter", run: () => accept() }]
      : [
          ...SECTION_KEYS.flatMap((keys, at) => {
            const title = sections[at];
            return title ? { label: `To ${title}`, keys, run: () => accept(title) } : [];
          }),
          { label: "Other section…", keys: "Mod+M", run: elsewhere },
        ];
  return {
    key: `offer ${id}`,
    group: "To tidy",
    badge,
    title: rowTitle(facts[0] ?? ""),
    summary: summary(offer),
    words: facts,
    asks: true,
    explanation,
    files: [file],
    subject: { file, line },
    actions: [...choices, { label: dismiss, keys: "Mod+D", run: () => call("tidy dismiss", { id }) }],
  };
}
