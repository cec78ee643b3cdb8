// What can be known only from the whole folder: where links lead, and what is private.
import { isProblem } from "../base/problem.ts";
import { attachedTo } from "../formats/org/attachments.ts";
import { ancestors, type Headline } from "../formats/org/document.ts";
import { marksFile } from "../formats/org/privacy-marks.ts";
import { SerialQueue } from "../base/serial-queue.ts";
import { type FileInfo, isListed, isDocument } from "../vault/listing.ts";
import { assertNotInEditor } from "../vault/open-editors.ts";
import type { OrgSource } from "../vault/source.ts";
import { Digests } from "./digests.ts";
import { type Folder, folderOf } from "./folder.ts";
import type { FileJob } from "./large-files.ts";
import { type LinkDigest, linkDigest, type LinkedNote, nameDigest, readLinkedNote } from "./links/digest.ts";
import { LinkResolver } from "./links/resolver.ts";
import type { Memex } from "./memex.ts";
import { FolderPrivacy } from "./privacy/decision.ts";
import { EMPTY_DIGEST, mayBeDerived, type PrivacyDigest, privacyDigest } from "./privacy/digest.ts";
import { pendingMarks, writeMarks } from "./privacy/marks.ts";

export type FileDigest = LinkDigest & PrivacyDigest;

export function documentDigest(file: string): FileDigest {
  return { ...EMPTY_DIGEST, ...nameDigest(file) };
}

export function fileDigest(folder: Folder, note: LinkedNote): FileDigest {
  return { ...linkDigest(note), ...privacyDigest(folder, note) };
}

export function surveyFile(memex: Memex, file: string): FileDigest {
  return fileDigest(folderOf(memex), readLinkedNote(memex.vault, file));
}

/** The resolver and the privacy decision, over the same digests. The search index keeps one in its own thread. */
export class Survey {
  readonly links: LinkResolver;
  readonly privacy: FolderPrivacy;

  constructor(folder: Folder, refresh: (file: string) => void = () => {}) {
    this.links = new LinkResolver(folder.vault);
    this.privacy = new FolderPrivacy(folder, this.links, refresh);
  }

  digestOf(file: string): FileDigest | undefined {
    return this.privacy.digests.get(file) as FileDigest | undefined;
  }

  /** Takes in a file as it is now; null if it has gone or cannot be read. */
  set(file: string, digest: FileDigest | null): void {
    if (digest === (this.privacy.digests.get(file) ?? null)) return;
    this.links.set(file, digest);
    this.privacy.set(file, digest);
  }
}

/** Keeps a survey equal to some files, reading only those that have changed. */
class Surveyor {
  readonly survey: Survey;
  private readonly memex: Memex;
  private readonly digests: Digests<FileDigest>;
  private readonly updates = new SerialQueue();
  private readonly reported = new Set<string>();
  isComplete = false;

  constructor(memex: Memex, job: FileJob) {
    this.memex = memex;
    this.digests = new Digests(memex, job, (file) => surveyFile(memex, file));
    this.survey = new Survey(folderOf(memex), (file) => this.refresh(file));
    memex.events.on("changed", (files) => files.forEach((file) => this.reported.add(file)));
  }

  update(list: () => Promise<FileInfo[]>, trustWatcher = false): Promise<Survey> {
    return this.updates.run(async () => {
      const reported = [...this.reported, ...this.memex.vault.setups.outdated()];
      this.reported.clear();
      if (trustWatcher && this.isComplete) {
        for (const file of reported) {
          if (isListed(file) && !isDocument(file)) await this.digests.preload(file);
          this.refresh(file);
        }
        return this.survey;
      }
      const files = await list();
      const digests = await this.digests.all(files.filter(({ file }) => !isDocument(file)));
      for (const { file } of files)
        if (isDocument(file)) digests.set(file, this.survey.digestOf(file) ?? documentDigest(file));
      for (const file of this.survey.privacy.digests.keys()) if (!digests.has(file)) this.survey.set(file, null);
      for (const [file, digest] of digests) this.survey.set(file, digest);
      this.isComplete = true;
      return this.survey;
    });
  }

  refresh(file: string): void {
    try {
      const info = isListed(file) ? this.memex.vault.stat(file) : null;
      this.survey.set(
        file,
        info && (isDocument(file) ? (this.survey.digestOf(file) ?? documentDigest(file)) : this.digests.of(file, info)),
      );
    } catch (error) {
      if (!isProblem(error)) throw error;
      this.survey.set(file, null);
    }
  }
}

const wholeFolder = (memex: Memex): Surveyor => new Surveyor(memex, "survey");
const factsOnly = (memex: Memex): Surveyor => new Surveyor(memex, "facts");

/** The folder as it is now. With `trustWatcher`, only the files named in `changed` events are looked at again. */
export function surveyFolder(memex: Memex, trustWatcher = false): Promise<Survey> {
  return memex.shared(wholeFolder).update(async () => {
    const { files, pdfs, pictures } = await memex.vault.list();
    return [...files, ...pdfs, ...pictures];
  }, trustWatcher);
}

/**
 * The decision for the knowledge document alone, which is quick. A fact whose capture is elsewhere counts as private.
 * While the document is being typed in there is none, and this throws a Problem `locked`.
 */
export async function factPrivacy(memex: Memex): Promise<FolderPrivacy> {
  const { vault, settings } = memex;
  const { archive, knowledge, inbox } = settings.layout;
  const survey = await memex
    .shared(factsOnly)
    .update(async () => [
      ...(await vault.list(archive)).files.filter(({ file }) => file !== settings.layout.ledger),
      ...[knowledge, inbox, marksFile(settings.layout)].flatMap((file) => vault.stat(file) ?? []),
    ]);
  assertNotInEditor(vault, knowledge);
  return survey.privacy;
}

/**
 * The decision for one entry, for code that cannot wait for a survey. It goes by the last one, and before there is any,
 * whatever is marked, attached, or may have been derived from another entry counts as private.
 */
export function isPrivateEntry(memex: Memex, { file, doc }: Pick<OrgSource, "file" | "doc">, entry: Headline): boolean {
  if (memex.privacy.covers(doc, entry)) return true;
  const surveyor = memex.shared(wholeFolder);
  const { survey, isComplete } = surveyor;
  if (isComplete) return survey.privacy.reasonsIn(file, doc)({ start: entry.start, end: entry.lineEnd }) !== null;
  surveyor.refresh(memex.vault.marks);
  const isMarked = survey.privacy.marksAbove(file).length > 0 || attachedTo(file) !== null;
  return isMarked || [entry, ...ancestors(entry)].some((above) => mayBeDerived(doc, above));
}

/** Surveys the folder, and brings the marks up to date with it. False if they cannot be written now. */
export async function recordMarks(memex: Memex, trustWatcher = false): Promise<boolean> {
  return writeMarks(memex, pendingMarks((await surveyFolder(memex, trustWatcher)).privacy));
}
