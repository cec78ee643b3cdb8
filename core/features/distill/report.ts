// What distill tells a person.
import type { Notice } from "../../base/events.ts";
import type { Settings } from "../../settings/types.ts";
import { type Digest, DIGEST_SIZE, type DigestItem } from "./digest-item.ts";
import type { Distilled } from "./distill.ts";
import type { Withdrawal } from "./withdraw.ts";

const MAX_NOTICES = 3;

export const GIT_HISTORY_WARNING = "Git history keeps the text, here and on any remote.";

export const HOW_TO_ANSWER = "Answer a suggestion with `memex accept ID [--title TITLE]` or `memex dismiss ID`.";

export function countedEntries(count: number): string {
  return `${count} log ${count === 1 ? "entry" : "entries"}`;
}

export function showDistilled(result: Distilled): string {
  const { notes, suggestions, merges, run, read, waiting, reason, skipped, problems } = result;
  const lines = notes.map(
    ({ action, title, file, source, by }) =>
      `${action === "created" ? "Created" : "Added to"} "${title}" (${file}), from ${source.file}:${source.line}${by ? `, by ${by}` : ""}`,
  );
  if (run && notes.length > 1) lines.push(`To undo them all: memex undo ${run.slice(0, 8)}`);
  for (const { id, file, into } of merges)
    lines.push(`${file} may repeat ${into}. To merge them: memex merge ${id.slice(0, 8)}`);
  for (const { id, title, source } of suggestions.length > DIGEST_SIZE ? [] : suggestions) {
    lines.push(`Suggested "${title}" (${id.slice(0, 8)}), from ${source.file}:${source.line}`);
  }
  if (suggestions.length > DIGEST_SIZE)
    lines.push(`Suggested ${suggestions.length} notes. \`memex digest\` shows the best.`);
  else if (suggestions.length > 0) lines.push(HOW_TO_ANSWER);
  if (notes.length + suggestions.length === 0 && read > 0)
    lines.push(`Read ${countedEntries(read)} and found nothing new to keep.`);
  if (waiting > 0) lines.push(`${countedEntries(waiting)} ${waiting === 1 ? "is" : "are"} waiting. ${reason}`);
  if (skipped > 0) lines.push(`Left ${countedEntries(skipped)} from before then for another run.`);
  lines.push(...problems.map((problem) => problem.reason));
  return lines.join("\n") || "No new log entries to distill.";
}

export function listed(titles: readonly string[]): string {
  return titles.slice(0, MAX_NOTICES).join("; ") + (titles.length > MAX_NOTICES ? "; …" : "");
}

/** One notice a note, so that a click leads to its undo; a backlog gets one for all. */
export function noticesOf({ notes }: Distilled, { remote }: Settings): Notice[] {
  // With a remote model set, the user must be able to tell whether it or the local one did the work.
  const models = [...new Set(notes.flatMap(({ by }) => by ?? []))];
  const credit = remote && models.length > 0 ? ` (by ${models.join(" and ")})` : "";
  if (notes.length <= MAX_NOTICES) {
    return notes.map(({ action, title, id }) => ({
      kind: "distilled",
      level: "info",
      title: action === "created" ? "New note" : "Insight added",
      body: title + credit,
      action: id,
    }));
  }
  const body = listed([...new Set(notes.map(({ title }) => title))]);
  return [
    {
      kind: "distilled",
      level: "info",
      title: `${notes.length} ideas distilled`,
      body: body + credit,
      action: notes.at(-1)?.id,
    },
  ];
}

/** What `merge` would do with an item. */
export function intoWords({ into }: Pick<DigestItem, "into">): string | null {
  return into && `It ${into.certain ? "makes" : "may make"} the same point as “${into.title}” (${into.file}).`;
}

export function showDigest({ items, more }: Pick<Digest, "items"> & { more: number }): string {
  const blocks = items.map((item) => {
    const { kind, id, title, statement, quote, source } = item;
    const lines = [statement, `“${quote.replaceAll(/\s+/g, " ")}”  ${source.file}:${source.line}`, intoWords(item)];
    const head = `${id.slice(0, 8)}  ${kind === "merge" ? "Merge? " : ""}${title}`;
    return [head, ...lines.flatMap((line) => (line ? `  ${line}` : []))].join("\n");
  });
  const help = [
    items.length === 0 && (more > 0 ? "Nothing is new." : "Nothing is suggested."),
    items.length > 0 && HOW_TO_ANSWER,
    items.some(({ into }) => into) && "`memex merge ID` adds one to the note that it resembles.",
    more > 0 && `\`memex digest --all\` shows ${more} more.`,
  ];
  return [...blocks, help.filter(Boolean).join("\n")].join("\n\n");
}

export function showWithdrawal({ items, applied }: Withdrawal): string {
  if (items.length === 0) return "Nothing was derived from a private entry.";
  return [
    applied ? "Withdrawn:" : "Derived from entries that are now private:",
    ...items.map(({ kind, file, line, text }) => `  ${file}:${line} (${kind}) ${text}`),
    applied ? GIT_HISTORY_WARNING : `Run \`memex withdraw --apply\` to remove these. ${GIT_HISTORY_WARNING}`,
  ].join("\n");
}
