// What is private and why, for lists and for the rows of the window.
import { isProblem } from "../../base/problem.ts";
import { lineAt, type OrgDocument } from "../../formats/org/document.ts";
import { findCredentials, hasCredential } from "../../formats/text/credentials.ts";
import type { Memex } from "../../notes/memex.ts";
import { WHOLE_FILE } from "../../notes/privacy/digest.ts";
import { describeReason, type PrivacyReason } from "../../notes/privacy/reason.ts";
import { recordMarks, type Survey, surveyFolder } from "../../notes/survey.ts";
import { indexOf, updateIndex } from "../../services/search/index-thread.ts";
import { knownText } from "../../services/extraction/text-cache.ts";
import { pastActions } from "../../vault/action-log.ts";
import { type Captured, waitingCaptures } from "../../vault/capture-log.ts";
import { isNoteFile, isDocument } from "../../vault/listing.ts";
import { isInside } from "../../vault/paths.ts";
import { CREDENTIAL, type Lock, tagLock } from "./lock.ts";
import { lineReader, titleAt } from "./titles.ts";

interface Place {
  file: string;
  line: number;
}

/** A shorter change, such as a new keyword, is found only together with the text before it. */
const SHORT_HUNK = 40;

/** What a row stands for: a place, an entry with an ID, or what an action wrote. */
export type RowRef = Place | { id: string } | { action: string };

export interface LockedRow extends Place {
  /** The text of its line, so that a change is refused once that has moved. */
  shown: string;
  lock: Lock | null;
}

export interface PrivateRow extends Place, Lock {
  /** Empty for a credential, which a list must not repeat. */
  title: string;
  /** The whole file is private. */
  whole: boolean;
}

function lockOf(reason: PrivacyReason): Lock {
  const from = "file" in reason && { from: { file: reason.file, line: reason.line } };
  return { kind: reason.kind, reason: describeReason(reason), ...from };
}

/** The survey reads no PDF or picture, so a tag in one's own text is looked for in what search has extracted. */
export function reasonAt({ vault, privacy }: Memex, survey: Survey, { file, line }: Place): PrivacyReason | null {
  const reason = survey.privacy.reasonAt(file, line);
  const info = !reason && isDocument(file) ? vault.stat(file) : null;
  const tag = info && privacy.tagIn(knownText(vault, info)?.pages.join("\n") ?? "");
  return tag ? { kind: "tag", tag, file, line: 1 } : reason;
}

export function placeOfId({ links }: Survey, id: string): Place | null {
  const found = links.resolve({ target: `id:${id}` }, "");
  return found && { file: found.file, line: found.line };
}

/** Where the text that each of some actions wrote is now. The inbox and the archive count only if there is no other. */
function placesOfActions(memex: Memex, ids: ReadonlySet<string>): Map<string, Place | null> {
  const {
    vault,
    settings: { layout },
  } = memex;
  const places = new Map<string, Place | null>();
  const read = new Map<string, OrgDocument>();
  const isPassing = (file: string): number => Number(file === layout.inbox || isInside(file, layout.archive));
  for (const { action } of ids.size > 0 ? pastActions(memex) : []) {
    if (!ids.has(action.id)) continue;
    const [written] = action.files
      .filter(({ file }) => isNoteFile(file))
      .sort((a, b) => isPassing(a.file) - isPassing(b.file));
    const hunk = written?.hunks.findLast(({ added }) => added.trim() !== "");
    places.set(action.id, null);
    if (written && hunk && vault.stat(written.file)) {
      const { file } = written;
      const doc = read.get(file) ?? vault.org(file).doc;
      read.set(file, doc);
      const lead = hunk.added.length < SHORT_HUNK ? hunk.lead.slice(-SHORT_HUNK) : "";
      const at = doc.text.indexOf(lead + hunk.added.trimEnd());
      const end = at + lead.length + hunk.added.trimEnd().length - 1;
      if (at >= 0)
        places.set(action.id, {
          file,
          line: written.before === null && action.kind === "distill" ? 1 : lineAt(doc, end),
        });
    }
    if (places.size === ids.size) break;
  }
  return places;
}

/** A capture that has not reached the inbox is in no file yet. */
function waitingRow({ privacy }: Memex, ref: RowRef, waiting: readonly Captured[]): LockedRow | null {
  const captured = waiting.find(({ id }) => "id" in ref && id === ref.id);
  if (!captured) return null;
  const tag = privacy.tagIn(captured.text);
  return { file: "", line: 1, shown: "", lock: tag ? tagLock(tag) : hasCredential(captured.text) ? CREDENTIAL : null };
}

/** Null for a row that stands for nothing in the folder. */
export async function locksOf(memex: Memex, refs: readonly RowRef[]): Promise<(LockedRow | null)[]> {
  const index = indexOf(memex);
  if (!index.ready) await updateIndex(memex, () => {}, false);
  const survey = await surveyFolder(memex, index.watched);
  const written = placesOfActions(memex, new Set(refs.flatMap((ref) => ("action" in ref ? ref.action : []))));
  const places = refs
    .map((ref) => ("id" in ref ? placeOfId(survey, ref.id) : "action" in ref ? written.get(ref.action) : ref))
    .map((place) => (place && survey.privacy.digests.has(place.file) ? place : null));
  const credentials = await index.call(
    "holdCredentials",
    places.map((place) => place ?? { file: "", line: 1 }),
  );
  const linesOf = lineReader(memex.vault);
  const waiting = waitingCaptures(memex.vault).map(({ row }) => row);
  return places.map((place, at) => {
    if (!place) return waitingRow(memex, refs[at]!, waiting);
    const { file, line } = place;
    const reason = reasonAt(memex, survey, place);
    const lock = reason ? lockOf(reason) : credentials[at] ? CREDENTIAL : null;
    return { file, line, shown: (linesOf(file)[line - 1] ?? "").slice(0, 200), lock };
  });
}

function credentialLines({ vault }: Memex, file: string): number[] {
  try {
    const { text } = vault.read(file);
    let [line, at] = [1, 0];
    return findCredentials(text).map(({ start }) => {
      for (; at < start; at++) if (text[at] === "\n") line++;
      return line;
    });
  } catch (error) {
    if (isProblem(error)) return [];
    throw error;
  }
}

/** All that is private in a file or folder, or anywhere. An entry stands for all under it. */
export async function listPrivate(
  memex: Memex,
  under: string,
  pace: () => Promise<void> | undefined,
): Promise<PrivateRow[]> {
  // What the user has been told is private must stay so.
  await recordMarks(memex);
  const survey = await surveyFolder(memex, true);
  const { privacy } = survey;
  const rows: PrivateRow[][] = [];
  for (const file of [...privacy.digests.keys()].filter((name) => name === under || isInside(name, under)).sort()) {
    const linesOf = lineReader(memex.vault);
    const ofDocument = isDocument(file) && reasonAt(memex, survey, { file, line: 1 });
    const hidden = (ofDocument ? [{ ...WHOLE_FILE, reason: ofDocument }] : privacy.privateLines(file)).map(
      ({ line, lastLine, reason }): PrivateRow => {
        const whole = line === 1 && lastLine === WHOLE_FILE.lastLine;
        return { file, line, title: titleAt(linesOf(file), line), whole, ...lockOf(reason) };
      },
    );
    const secrets = [...new Set(isNoteFile(file) ? credentialLines(memex, file) : [])]
      .filter((line) => !privacy.reasonAt(file, line))
      .map((line) => ({ file, line, title: "", whole: false, ...CREDENTIAL }));
    rows.push([...hidden, ...secrets].sort((a, b) => a.line - b.line));
    await pace();
  }
  return rows.flat();
}
