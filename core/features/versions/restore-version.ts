// Makes an earlier version of a note the present one. Whatever has been private since stays private.
import type { Job } from "../../base/job.ts";
import { createPacer } from "../../base/pacer.ts";
import { Problem } from "../../base/problem.ts";
import { lineSplices } from "../../formats/merge/difference.ts";
import { ancestors, type Headline, property } from "../../formats/org/document.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { matchHeadlines } from "../../formats/splices/match-headlines.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { applySplices, spliceBetween } from "../../formats/splices/splice.ts";
import { fileTitle } from "../../notes/entry.ts";
import type { Memex } from "../../notes/memex.ts";
import { complete } from "../../notes/operations/complete.ts";
import { type Context, openContext } from "../../notes/operations/context.ts";
import { privateTag } from "../../notes/operations/keep-private.ts";
import { privacyOfLines, proseLines } from "../../notes/privacy/lines.ts";
import { namedNote } from "../../notes/targets/named-note.ts";
import { parseNote, readNote } from "../../notes/targets/target.ts";
import type { Repository } from "../../services/git/repository.ts";
import { type Receipt, receiptOf } from "../../vault/action-log.ts";
import type { OrgSource } from "../../vault/source.ts";
import { findVersion, readVersions, type StoredVersion } from "./history.ts";

export interface Restored extends Receipt {
  /** For a person. It may be private. */
  message: string;
}

const BATCH = 20;

function keyOf(headline: Headline): string {
  return `* ${property(headline, "ID") ?? plainTitle(headline.title)}`;
}

/** Whether each entry and each line of prose in a note is private. "" stands for the note as a whole. */
function verdictsOf({ privacy }: Memex, { doc }: OrgSource): Map<string, boolean> {
  const verdicts = privacyOfLines(privacy, doc).set("", privacy.covers(doc, null));
  for (const headline of doc.headlines)
    verdicts.set(keyOf(headline), privacy.covers(doc, headline) || verdicts.get(keyOf(headline)) === true);
  return verdicts;
}

/** The same for all that some versions held, each as it was when last seen. They come newest first. */
async function lastVerdicts(
  memex: Memex,
  repository: Repository,
  versions: readonly StoredVersion[],
): Promise<Map<string, boolean>> {
  const [verdicts, pace] = [new Map<string, boolean>(), createPacer()];
  for (let at = 0; at < versions.length; at += BATCH) {
    for (const source of await readVersions(repository, versions.slice(at, at + BATCH))) {
      for (const [key, isPrivate] of verdictsOf(memex, parseNote(memex, source)))
        if (!verdicts.has(key)) verdicts.set(key, isPrivate);
      await pace();
    }
  }
  return verdicts;
}

/** The old text, with a tag on what is private now, here or in another file, or was when it went. */
function keptPrivate({ memex, survey }: Context, old: OrgSource, now: OrgSource, since: Map<string, boolean>): string {
  const { privacy } = memex;
  const present = now.bytes ? verdictsOf(memex, now) : since;
  const isSecret = (key: string): boolean => present.get(key) ?? since.get(key) ?? false;
  if (privacy.covers(old.doc, null)) return old.text;
  if (isSecret("") || proseLines(old.doc, null).some(isSecret))
    return applySplices(old.text, [privateTag(now.file, old.doc, null)]);
  const pairs = matchHeadlines(old.doc, now.doc, lineSplices(old.text, now.text, now.doc.eol));
  const tagged = new Set<Headline>();
  for (const headline of old.doc.headlines) {
    const [successor, id] = [pairs.get(headline), property(headline, "ID")];
    const isPrivate =
      (successor && privacy.covers(now.doc, successor)) ||
      [keyOf(headline), ...proseLines(old.doc, headline)].some(isSecret) ||
      (id ? survey.links.withKey(`id:${id}`) : []).some(
        ({ file, line }) => file !== now.file && survey.privacy.reasonAt(file, line)?.kind === "tag",
      );
    const isCovered = privacy.covers(old.doc, headline) || ancestors(headline).some((above) => tagged.has(above));
    if (isPrivate && !isCovered) tagged.add(headline);
  }
  return applySplices(
    old.text,
    Array.from(tagged, (headline) => privateTag(now.file, old.doc, headline)),
  );
}

export async function restoreVersion(memex: Memex, given: string, id: string, job: Job): Promise<Restored> {
  const file = namedNote(memex, given);
  const { repository, versions, at } = await findVersion(memex, file, id, job);
  const [stored] = await readVersions(repository, versions.slice(at, at + 1));
  if (stored?.unwritable) throw stored.unwritable;
  const old = parseNote(memex, { ...stored!, file });
  const [since, context] = [await lastVerdicts(memex, repository, versions.slice(0, at)), await openContext(memex)];
  const when = inactiveStamp(new Date(versions[at]!.time)).slice(1, -1);
  let remarks: readonly string[] = [];
  const action = await memex.writer.apply(() => {
    const now = readNote(memex, file);
    const text = keptPrivate(context, old, now, since);
    const byLine = lineSplices(now.text, text, old.doc.eol);
    // Lines keep their own endings, which is not enough if the endings or the byte-order mark are what differs.
    const splices = applySplices(now.text, byLine) === text ? byLine : spliceBetween(now.text, text);
    const completed = complete(context, {
      changes: [{ ...changeOf(now, splices), altersSettings: true }],
      byHand: true,
    });
    const tagging = text === old.text ? [] : [`What has become private since is tagged ${PERSONAL_TAG}.`];
    remarks = [...tagging, ...completed.remarks];
    return {
      kind: "edit",
      label: "edit: restore an earlier version of a note",
      changes: completed.changes,
      words: [old.doc.title ?? fileTitle(file)],
      summary: `Restored the version of ${when}`,
    };
  });
  if (!action)
    throw new Problem("unchanged", "The note already reads as that version does.", "Choose another version.");
  return { ...receiptOf(action), message: [`Restored the version of ${when}.`, ...remarks].join(" ") };
}
