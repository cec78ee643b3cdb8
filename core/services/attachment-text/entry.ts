// Writes the words of an entry's files into the entry.
import { ATTACH_TAG } from "../../formats/org/attachments.ts";
import { bodyText, drawers } from "../../formats/org/body.ts";
import { escapeBody, unescapeOrg } from "../../formats/org/defuse.ts";
import { type Headline, type OrgDocument, property } from "../../formats/org/document.ts";
import { formatEntry, stateLine } from "../../formats/org/format.ts";
import { linesIn } from "../../formats/org/lines.ts";
import { attachmentLink, attachmentLinks } from "../../formats/org/links.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { parseTimestamp } from "../../formats/org/timestamp.ts";
import { isJournalTag } from "../../formats/journal/journal-tag.ts";
import { setProperties, setTags } from "../../formats/splices/headline.ts";
import { subtreeText } from "../../formats/splices/insert.ts";
import { editEntry } from "../../formats/splices/review.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import { AWAITING, isWordless } from "../../notes/captures/awaiting.ts";
import { parseCaptureText } from "../../notes/captures/syntax.ts";
import type { Memex } from "../../notes/memex.ts";
import { keywordOrPlain } from "../../notes/tasks/known-keywords.ts";
import type { AttachmentText } from "./reader.ts";

export type Reading = AttachmentText & { readonly name: string };

/** Whether an entry is still as a capture with no text leaves it, so that its files' words can be its text. */
export function hasNoWords(doc: OrgDocument, headline: Headline): boolean {
  const body = bodyText(doc, headline);
  const names = attachmentLinks(body);
  const isPlain = headline.children.length === 0 && !headline.planning && !headline.done;
  return (
    isPlain &&
    drawers(doc, headline).every(({ name }) => name === "LOGBOOK") &&
    body === unescapeOrg(names.map(attachmentLink).join("\n")) &&
    isWordless(unescapeOrg(headline.title), names)
  );
}

/** The entry as it would be had the text been typed. Dates count from when it was captured. */
async function asCaptured(
  memex: Memex,
  doc: OrgDocument,
  headline: Headline,
  readings: readonly Reading[],
): Promise<string> {
  const now = parseTimestamp(property(headline, "CREATED") ?? "")?.date ?? memex.clock();
  const [said, seen] = [readings.filter(({ literal }) => !literal), readings.filter(({ literal }) => literal)];
  const kind = headline.todo ? "task" : headline.tags.some(isJournalTag) ? "journal" : "note";
  const context = { keywords: memex.settings.keywords, privacy: memex.privacy, now };
  const text = (said.length > 0 ? said : seen.slice(0, 1)).map((reading) => reading.text).join("\n\n");
  const [title = "", ...lines] = text.split("\n");
  const understood = said.length > 0 ? await parseCaptureText(text, kind, context) : null;
  const todo = headline.todo ?? (understood?.todo ? keywordOrPlain(memex.settings, doc, understood.todo) : null);
  const properties = (headline.drawer?.properties ?? []).map(({ key, value }) => [key, unescapeOrg(value)] as const);
  const logbook = drawers(doc, headline)[0];
  const logged = logbook && [...linesIn(doc.text, logbook.contentStart, logbook.closeStart)].map((line) => line.text);
  return formatEntry(
    {
      ...(understood ?? { title, body: lines.join("\n") }),
      level: headline.level,
      todo,
      priority: headline.priority ?? understood?.priority ?? null,
      tags: [...(understood?.tags ?? []), ...headline.tags],
      properties: { ...Object.fromEntries(properties), ...(understood?.project && { PROJECT: understood.project }) },
      log: logged ?? (todo ? [stateLine(todo, null, now)] : []),
      markup: attachmentLinks(bodyText(doc, headline)).map(attachmentLink).join("\n"),
    },
    doc.keywords,
  );
}

function appendText(doc: OrgDocument, headline: Headline, text: string): Splice {
  const start = doc.text.slice(0, headline.end).trimEnd().length;
  return { start, end: headline.end, text: `\n\n${escapeBody(text)}\n\n` };
}

/** Takes the links to deleted files out, and with the last link the tag. */
function unlink(doc: OrgDocument, headline: Headline, names: readonly string[]): Splice[] {
  const links = new Set(names.map(attachmentLink));
  const lines = [...linesIn(doc.text, headline.metaEnd, headline.end)];
  const gone = lines.filter(({ text }) => links.has(text.trim()));
  if (gone.length === 0) return [];
  if (gone.length < attachmentLinks(bodyText(doc, headline)).length)
    return gone.map(({ start, end }) => ({ start, end, text: "" }));
  const above = lines[lines.indexOf(gone[0]!) - 1];
  return [
    setTags(
      doc,
      headline,
      headline.tags.filter((tag) => tag !== ATTACH_TAG),
    ),
    ...[...(above?.text === "" ? [above] : []), ...gone].map(({ start, end }) => ({ start, end, text: "" })),
  ];
}

/** The entry's subtree, with LF endings, once it has its files' words and awaits nothing. */
export async function withText(
  memex: Memex,
  doc: OrgDocument,
  headline: Headline,
  readings: readonly Reading[],
): Promise<string> {
  const found = readings.filter(({ text }) => text !== "");
  const isWhole = found.length > 0 && hasNoWords(doc, headline);
  // A picture gives only a title, which an entry that has its own does not need.
  const added = isWhole ? "" : found.flatMap(({ text, literal }) => (literal ? [] : text)).join("\n\n");
  const isPrivate = readings.some((reading) => reading.private || memex.privacy.hasPrivateTag(reading.text));
  const deleted = found.flatMap(({ name, replacesFile }) => (replacesFile ? name : []));
  return editEntry(
    isWhole ? await asCaptured(memex, doc, headline, found) : subtreeText(doc, headline),
    doc.keywords,
    (own, top) => setProperties(own, top, { [AWAITING]: null }),
    (own, top) => (added ? appendText(own, top, added) : []),
    (own, top) => unlink(own, top, deleted),
    (own, top) =>
      isPrivate && !memex.privacy.hasPrivateTag(`:${top.tags.join(":")}:`)
        ? setTags(own, top, [...top.tags, PERSONAL_TAG])
        : [],
  );
}
