// Sets and clears privacy at the user's word: by a tag where one fits, and else by a mark.
import { Problem } from "../../base/problem.ts";
import { escapeRegExp } from "../../base/regexp.ts";
import { type Headline, headlineAt, type OrgDocument, type Span } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { type Line, linesIn } from "../../formats/org/lines.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { sourceIds } from "../../formats/org/source-link.ts";
import { setTags } from "../../formats/splices/headline.ts";
import { insertLines } from "../../formats/splices/insert.ts";
import { changeOf, combineChanges, type FileChange } from "../../formats/splices/plan.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import { isOwnArchive } from "../../notes/archive.ts";
import { readFacts } from "../../notes/facts.ts";
import type { Memex } from "../../notes/memex.ts";
import { clearingChanges, markingChanges } from "../../notes/privacy/marks.ts";
import { describeReason, isClearable, type PrivacyReason } from "../../notes/privacy/reason.ts";
import { type Survey, surveyFolder } from "../../notes/survey.ts";
import { readNote } from "../../notes/targets/target.ts";
import { isDocument } from "../../vault/listing.ts";
import { placeOfId, reasonAt } from "./locks.ts";
import { pathInFolder } from "./paths.ts";

interface Request {
  /** An ID, `FILE:LINE` or `FILE`. */
  readonly target: string;
  /** The start of the line that the user saw there. */
  readonly shown?: string | undefined;
}

export interface Marked {
  /** Null if it was so already. */
  id: string | null;
  label: string;
  files: string[];
  message: string;
}

/** With no line, the whole file. */
interface Place {
  readonly file: string;
  readonly line: number | null;
}

function placeOf(memex: Memex, survey: Survey, target: string): Place {
  const byId = placeOfId(survey, target.replace(/^id:/, ""));
  if (byId) return byId;
  const [, name = target, line] = /^(.+):(\d+)$/.exec(target) ?? [];
  const file = pathInFolder(memex, name);
  if (survey.privacy.digests.has(file)) return { file, line: line && !isDocument(file) ? Number(line) : null };
  throw new Problem(
    "not-found",
    `${name} is not a note, a PDF or a picture that Memex can read.`,
    "Name one of those.",
  );
}

/** Refuses a line that has moved since the user saw it. */
function lineOf(doc: OrgDocument, { file, line }: Place, shown = ""): Line | null {
  if (line === null) return null;
  const found = [...linesIn(doc.text)][line - 1];
  if (found && doc.text.startsWith(shown, found.start)) return found;
  if (!found && line === 1) return null;
  throw new Problem(
    "moved",
    `${file}:${line} is not there, or has changed since it was shown.`,
    "Reload it and try again.",
  );
}

function entryAt(doc: OrgDocument, line: Line | null): Headline | null {
  return line && headlineAt(doc, Math.max(line.start, doc.start));
}

function fileTag(file: string, doc: OrgDocument): Splice {
  if (!isOrgFile(file)) return insertLines(doc, doc.text.length, `\n${PERSONAL_TAG}\n`);
  // Below the drawer and a `-*-` line, which must be first, and beside the other keywords.
  const lines = [...linesIn(doc.text, doc.drawer?.end ?? doc.start, doc.preambleEnd)];
  const other = lines.find(({ text }) => !/^#(?:\+\w+:| )/.test(text));
  return insertLines(doc, other?.start ?? doc.preambleEnd, `#+FILETAGS: :${PERSONAL_TAG}:\n`);
}

function tagging(memex: Memex, survey: Survey, place: Place, shown?: string): { changes: FileChange[]; what: string } {
  const source = isDocument(place.file) ? null : readNote(memex, place.file);
  if (!source || source.unwritable) return { changes: markingChanges(survey.privacy, place.file), what: "The file" };
  const { file, doc } = source;
  const line = lineOf(doc, place, shown);
  const headline = entryAt(doc, line);
  const facts = line && file === memex.settings.layout.knowledge ? readFacts(doc) : [];
  const fact = facts.find(({ start, end }) => line && start <= line.start && line.start < end);
  // A tag in a fact would cover its whole section, so it goes on the capture that the fact was filed from.
  const captures = fact
    ? sourceIds(doc.text.slice(fact.start, fact.end)).flatMap((id) => placeOfId(survey, id) ?? [])
    : [];
  if (captures.length > 0 && captures.every((capture) => isOwnArchive(memex.settings.layout, capture.file))) {
    const changes = captures.flatMap((capture) => tagging(memex, survey, capture).changes);
    return { changes: combineChanges(changes), what: "The fact, with all else from its capture," };
  }
  if (!headline)
    return { changes: [{ ...changeOf(source, [fileTag(file, doc)]), altersSettings: true }], what: "The whole file" };
  const splices = headline.tags.includes(PERSONAL_TAG)
    ? []
    : [setTags(doc, headline, [...headline.tags, PERSONAL_TAG])];
  const what = fact ? "A fact written by hand has no tags, so its whole section" : "The entry, with all under it,";
  return { changes: [changeOf(source, splices)], what };
}

async function write(
  memex: Memex,
  label: string,
  summary: string,
  changes: () => FileChange[],
): Promise<Omit<Marked, "message">> {
  const action = await memex.writer.apply(() => ({ kind: "edit", label, summary, changes: changes() }));
  return { id: action?.id ?? null, label, files: action?.files.map(({ file }) => file) ?? [] };
}

export async function setPrivate(memex: Memex, { target, shown }: Request): Promise<Marked> {
  const survey = await surveyFolder(memex);
  const place = placeOf(memex, survey, target);
  const label = "edit: mark as private";
  // A file that starts with a private headline is not private as a whole.
  const reason =
    place.line === null && isOrgFile(place.file) && !memex.privacy.covers(memex.vault.org(place.file).doc, null)
      ? null
      : survey.privacy.reasonAt(place.file, place.line ?? 1);
  if (reason) return { id: null, label, files: [], message: `It is private already. ${describeReason(reason)}` };
  let what = "";
  const done = await write(memex, label, "Made private", () => {
    const planned = tagging(memex, survey, place, shown);
    what = planned.what;
    return planned.changes;
  });
  return { ...done, message: `${what} is private now.` };
}

/** A line less its private tags. A plain word that is a private tag stays, as it is part of a sentence. */
function withoutTags(line: string, tags: readonly string[]): string {
  const isFileTags = /^\s*#\+filetags:/i.test(line);
  const rest = tags.reduce((text, tag) => {
    const name = escapeRegExp(tag);
    const sign = isFileTags || !/^[\p{L}\p{N}]/u.test(tag) ? "#?" : "#";
    const forms = [
      String.raw`[ \t]*(?<!\S):${name}:(?!\S)`,
      `(?<=:)${name}:`,
      String.raw`[ \t]*${sign}${name}(?![\p{L}\p{N}])`,
    ];
    return forms.reduce((left, form) => left.replaceAll(new RegExp(form, "giu"), ""), text);
  }, line);
  return isFileTags && !/:.*[^\s:]/.test(rest) ? "" : rest.replace(/^\*+$/, "$& ");
}

function untagging(memex: Memex, place: Place, isWholeFile: boolean, shown?: string): FileChange[] {
  const { privacy, settings } = memex;
  const source = readNote(memex, place.file);
  const { doc } = source;
  const line = lineOf(doc, place, shown);
  const own: Span = (!isWholeFile && entryAt(doc, line)) || { start: 0, end: doc.preambleEnd };
  const isOwn = ({ start, text }: Line): boolean =>
    (own.start <= start && start < own.end) || (isWholeFile && /^\s*#\+filetags:/i.test(text));
  const splices = [...linesIn(doc.text, doc.start)]
    .filter((each) => isOwn(each) && privacy.hasPrivateTag(each.text))
    .map(({ start, end, text }): Splice => {
      const rest = withoutTags(text, [PERSONAL_TAG, ...settings.privateTags]);
      const left = privacy.tagIn(rest);
      if (left?.toLowerCase() === "crypt")
        throw new Problem(
          "encrypted",
          "It is tagged :crypt:, to be encrypted.",
          "Decrypt it and remove that tag in Emacs.",
        );
      if (left) throw new Problem("private", `Its text has the word “${left}”, which is a private tag.`, "Reword it.");
      return rest.trim() === "" ? { start, end, text: "" } : { start, end: start + text.length, text: rest };
    });
  if (splices.length === 0)
    throw new Problem("private", `${place.file} has its private tag from a setup file.`, "Remove the tag there.");
  return [{ ...changeOf(source, splices), altersSettings: isWholeFile }];
}

function cannotClear(reason: PrivacyReason): Problem {
  const message = `It stays private. ${describeReason(reason)}`;
  if (!("file" in reason)) {
    const cures: Partial<Record<PrivacyReason["kind"], string>> = {
      "file-name": "Rename the file.",
      forgotten: "Undo that, or capture it again.",
    };
    return new Problem("private", message, cures[reason.kind] ?? "");
  }
  const other = reason.kind === "tag" ? ", or move it out from under that" : "";
  return new Problem("inherited", message, `Make ${reason.file}:${reason.line} public${other}.`);
}

function clearing(memex: Memex, survey: Survey, place: Place, reason: PrivacyReason, shown?: string): FileChange[] {
  const { file, line } = place;
  if (!isDocument(file)) lineOf(readNote(memex, file).doc, place, shown);
  if (isClearable(reason)) return clearingChanges(survey.privacy, { file, line: line ?? 1 });
  if (reason.kind === "source" && isOwnArchive(memex.settings.layout, reason.file))
    return untagging(memex, reason, false);
  if (reason.kind !== "tag") throw cannotClear(reason);
  if (isDocument(file))
    throw new Problem(
      "private",
      `The file's own text has the tag ${reason.tag}.`,
      "Memex does not change a PDF or a picture.",
    );
  const isWholeFile = !isOrgFile(file) || memex.privacy.covers(memex.vault.org(file).doc, null);
  const isOwn = !isOrgFile(file) || reason.line === line || (line === null && isWholeFile);
  if (!isOwn) throw cannotClear(reason);
  return untagging(memex, place, isWholeFile, shown);
}

export async function clearPrivate(memex: Memex, { target, shown }: Request): Promise<Marked> {
  const survey = await surveyFolder(memex);
  const place = placeOf(memex, survey, target);
  const label = "edit: mark as public";
  const reason = reasonAt(memex, survey, { file: place.file, line: place.line ?? 1 });
  if (!reason) return { id: null, label, files: [], message: "It is public already." };
  const done = await write(memex, label, "Made public", () => clearing(memex, survey, place, reason, shown));
  const left = (await surveyFolder(memex)).privacy.reasonAt(place.file, place.line ?? 1);
  return {
    ...done,
    message: left ? `It is still private, for another reason. ${describeReason(left)}` : "It is public now.",
  };
}
