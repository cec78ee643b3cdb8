// Adds a capture to a daily note in Markdown or plain text, as a list item, and takes it out again.
import type { Action } from "../../base/action.ts";
import { Problem } from "../../base/problem.ts";
import { formatDate } from "../../formats/journal/date-pattern.ts";
import { isJournalTag } from "../../formats/journal/journal-tag.ts";
import { markdownDestination } from "../../formats/links/rewrite.ts";
import { escapeMarkdown } from "../../formats/markdown/defuse.ts";
import { ATTACH_TAG } from "../../formats/org/attachments.ts";
import { drawers, entryText } from "../../formats/org/body.ts";
import { unescapeOrg } from "../../formats/org/defuse.ts";
import type { Headline } from "../../formats/org/document.ts";
import { BULLET } from "../../formats/org/items.ts";
import { toLf } from "../../formats/org/lines.ts";
import { findLinks } from "../../formats/org/links.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import type { InboxEntry } from "../../notes/inbox.ts";
import type { DayLog } from "../../notes/journal-log.ts";
import { addressOf } from "../../notes/links/address.ts";
import { pathFrom } from "../../notes/links/paths.ts";
import type { Memex } from "../../notes/memex.ts";
import { logHeader } from "../../notes/new-log.ts";
import { sha256, type Source } from "../../vault/source.ts";

/** These are Memex's own record of a capture. Any other property was typed, and is kept. */
const BOOKKEEPING = new Set(["ID", "CREATED", "AUTHOR", "CHANNEL", "CHAT_ID", "DIR", "REVIEW", "ASSIGNED"]);

/** A `[[Name]]` was meant as a wiki link, and stays. */
function withMarkdownLinks({ vault, settings }: Memex, entry: InboxEntry, text: string, file: string): string {
  const splices = findLinks(text).flatMap(({ start, end, target, label }): Splice[] => {
    if (/^(?:https?|mailto):/i.test(target))
      return [{ start, end, text: label ? `[${label}](<${target}>)` : `<${target}>` }];
    const isAttached = target.startsWith("attachment:");
    const address =
      isAttached || target.startsWith("file:") ? addressOf(vault, { target }, settings.layout.inbox, entry.doc) : null;
    const path = address?.paths.find((each) => vault.stat(each));
    if (!path) return [];
    const link = `[${label ?? target.replace(/^\w+:/, "")}](${markdownDestination(pathFrom(vault, file, path))})`;
    return [{ start, end, text: isAttached ? `!${link}` : link }];
  });
  return applySplices(text, splices);
}

/** All that was typed into one headline, with its tags at the end of the first line. */
function wordsOf({ doc, headline: top, text }: InboxEntry, headline: Headline, more: readonly string[]): string {
  const [first = "", ...rest] = (headline === top ? text : entryText(doc, headline)).split("\n");
  const tags = [...headline.tags.filter((tag) => !isJournalTag(tag) && tag !== ATTACH_TAG), ...more]
    .map((tag) => (tag.startsWith("@") ? tag : `#${tag}`))
    .filter((tag) => !text.split(/[\s.,;:!?]+/).includes(tag));
  const spans = [...(headline.planning ? [headline.planning] : []), ...drawers(doc, headline)];
  const properties = (headline.drawer?.properties ?? []).filter(({ key }) => !BOOKKEEPING.has(key));
  return [
    [headline.todo ?? [], first, tags].flat().join(" "),
    ...rest,
    ...spans.map(({ start, end }) => unescapeOrg(doc.text.slice(start, end)).trim()),
    ...properties.map(({ key, value }) => `${key}:: ${value}`),
  ].join("\n");
}

function itemOf(memex: Memex, entry: InboxEntry, file: string, needsTag: boolean): string {
  const items = entry.doc.headlines.map((headline) => {
    const isTop = headline === entry.headline;
    const words = wordsOf(entry, headline, isTop && needsTag ? [PERSONAL_TAG] : []);
    const text = escapeMarkdown(withMarkdownLinks(memex, entry, words, file));
    const indent = "  ".repeat(headline.level - 1);
    return `${indent}- ${isTop ? formatDate("%H:%M ", entry.created) : ""}${text.replaceAll(/\n(?=.)/g, `\n${indent}  `)}\n`;
  });
  return items.join("");
}

/** Null if the note has that item at that minute already, as after a crash. */
export function markdownJournalSplice(
  memex: Memex,
  entry: InboxEntry,
  { text }: Source,
  { log, isPrivate }: { log: DayLog; isPrivate: boolean },
): Splice | null {
  const { privacy } = memex;
  const header = text.trim() === "" ? logHeader(memex, log, entry.created, isPrivate) : "";
  const plain = itemOf(memex, entry, log.file, false);
  const needsTag = (isPrivate || entry.private) && !privacy.hasPrivateTag(`${text}${header}\n${plain}`);
  const item = needsTag ? itemOf(memex, entry, log.file, true) : plain;
  const above = toLf(text + header).replace(/^\uFEFF/, "");
  if (`\n${above}\n`.includes(`\n${item}`)) return null;
  const last = above.slice(above.lastIndexOf("\n", above.length - 2) + 1);
  const isInList = last.trim() === "" || BULLET.test(last) || /^[ \t]/.test(last);
  const gap = (above === "" || above.endsWith("\n") ? "" : "\n") + (isInList ? "" : "\n");
  const eol = /\r?\n/.exec(text + header)?.[0] ?? "\n";
  return { start: text.length, end: text.length, text: toLf(header + gap + item).replaceAll("\n", eol) };
}

/** Takes out the item that an action added. A note that it made, and that nobody has touched since, goes too. */
export function takeMarkdownItem({ vault }: Memex, action: Action<"filing">, file: string): FileChange[] {
  const written = action.files.find((each) => each.file === file);
  if (!written) return [];
  const source = vault.read(file);
  const { text } = source;
  const added = written.hunks.map((hunk) => hunk.added).join("");
  if (written.after === sha256(text) && written.before === null) return [{ ...changeOf(source, []), remove: true }];
  // The item is the last at the top level: a template may come before it, and its own lines are indented.
  const item = added.slice([...added.matchAll(/^- \d\d:\d\d /gm)].at(-1)?.index ?? 0).trimEnd();
  const start = item === "" ? -1 : text.lastIndexOf(item);
  const ending =
    start < 0
      ? undefined
      : /^(?:\r?\n(?![ \t]+\S)|$)/.exec(text.slice(start + item.length, start + item.length + 200))?.[0];
  if (ending === undefined)
    throw new Problem("moved", `The entry is no longer in ${file} as it was written.`, "Change it by hand.");
  return [changeOf(source, [{ start, end: start + item.length + ending.length, text: "" }])];
}
