// What the user is told. A receipt quotes what was written, so it reads in any language.
import type { Filed } from "../../base/action.ts";
import type { Notice } from "../../base/events.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import { counted } from "../../base/wording.ts";
import { withAttachmentNames } from "../../formats/org/links.ts";
import type { FilingResult, Unfiled } from "./decision.ts";

const MAX_QUOTE_LENGTH = 1500;

function quote(markup: string): string {
  const text = withAttachmentNames(markup);
  return text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH).replace(/\p{Cs}$/u, "")}…` : text;
}

function wordsFiled({ text, replaces, doubts: { mayReplace, likelySections = [], newSection } = {} }: Filed): string {
  const lines = [
    quote(text),
    replaces && `Replaces: ${replaces}`,
    mayReplace && `Also kept: ${mayReplace}`,
    newSection
      ? `With ${counted(newSection.facts.length, "other")}, it could make a section ${newSection.title}.`
      : likelySections.length > 0 && `Perhaps ${likelySections.join(" or ")}.`,
  ];
  return lines.filter(Boolean).join("\n");
}

function placeOf({ section, file, duplicate }: Filed): string {
  const place = section === null ? `in ${file}` : `under ${section}`;
  return `${duplicate ? "Already" : "Filed"} ${place}`;
}

function credit(rows: readonly Filed[]): string[] {
  const models = new Set(rows.flatMap(({ by }) => by ?? []));
  return models.size > 0 ? [`(by ${[...models].join(", ")})`] : [];
}

function count(amount: number): string {
  return counted(amount, "capture");
}

/** The receipt for one capture. */
export function filedNotice(rows: readonly Filed[], remarks: readonly string[], action: string): Notice {
  const places = [...new Set(rows.map(placeOf))];
  const lines = rows.map((row) => (places.length > 1 ? `${placeOf(row)}: ${wordsFiled(row)}` : wordsFiled(row)));
  const sections = new Set(rows.map((row) => row.section ?? row.file));
  const title = places.length > 1 ? `Filed under ${[...sections].join(", ")}` : (places[0] ?? "Filed");
  return { kind: "filed", level: "info", title, body: [...lines, ...remarks, ...credit(rows)].join("\n"), action };
}

/** Anyone who sees the screen can read a notification, so it names neither the words nor their place. */
export function privateNotice(action: string): Notice {
  return {
    kind: "filed",
    level: "info",
    title: "Filed a private capture",
    body: "Activity shows where it went.",
    action,
  };
}

/** Null stands for a private capture. */
export function heldNotice(held: { text: string; reason: string } | null, action: string): Notice {
  return {
    kind: "held",
    level: "attention",
    title: "Held for review",
    body: held ? `${quote(held.text)}\n${held.reason}`.trim() : "A private capture. Activity shows why.",
    action,
  };
}

/** One receipt for many captures. Activity has the words of each. */
export function batchNotice(filed: readonly Filed[], held: number, hidden: ReadonlySet<string>): Notice {
  const places = [...new Set(filed.filter(({ id }) => !hidden.has(id)).map((row) => row.section ?? row.file))];
  const more = places.length > 8 ? ` and ${places.length - 8} more` : "";
  const lines = [
    places.length > 0 && `Under ${places.slice(0, 8).join(", ")}${more}.`,
    held > 0 && `${count(held)} held for review.`,
  ];
  const title = `Filed ${count(new Set(filed.map(({ id }) => id)).size)}`;
  return { kind: "filed", level: held > 0 ? "attention" : "info", title, body: lines.filter(Boolean).join("\n") };
}

export function waitingNotice({ reason, advice }: Unfiled, amount: number, cause?: ProblemCode): Notice {
  return {
    kind: "filing-waiting",
    cause,
    level: "attention",
    title: `${count(amount)} waiting to be filed`,
    body: reason,
    advice,
  };
}

/** For each reason, how many rows have it and the last of them. */
export function countByReason(rows: readonly Unfiled[]): Map<string, { row: Unfiled; amount: number }> {
  const counts = new Map<string, { row: Unfiled; amount: number }>();
  for (const row of rows) counts.set(row.reason, { row, amount: (counts.get(row.reason)?.amount ?? 0) + 1 });
  return counts;
}

export function showResult({ filed, held, waiting, remarks }: FilingResult): string {
  const lines = filed.flatMap((row, at) => {
    const above = filed[at - 1];
    const heading = above && placeOf(above) === placeOf(row) ? [] : [`${placeOf(row)}:`];
    return [...heading, wordsFiled(row).replaceAll(/^(?=.)/gm, "  ")];
  });
  // The reasons are notices, which the command line prints as they come.
  if (held.length > 0) lines.push(`${count(held.length)} held in the inbox for review.`);
  if (waiting.length > 0) lines.push(`${count(waiting.length)} kept, to be filed later.`);
  return [...lines, ...remarks, ...credit(filed)].join("\n") || "There is nothing to file.";
}
