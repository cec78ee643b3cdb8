// Whether the log entry or archived capture that something was derived from is private now.
import { posix } from "node:path";
import { isProblem } from "../base/problem.ts";
import { entryText } from "../formats/org/body.ts";
import { property } from "../formats/org/document.ts";
import { isOrgFile } from "../formats/org/file-names.ts";
import { Digests } from "./digests.ts";
import type { Provenance } from "./generated-notes.ts";
import { lettersOf, logName, squash } from "./identity.ts";
import { subjectOf } from "./logs.ts";
import type { Memex } from "./memex.ts";

/** What is private in one file. */
interface Secrets {
  readonly fileId: string | null;
  readonly whole: boolean;
  /** Of its private entries. */
  readonly ids: readonly string[];
}

function secretsOf({ vault, privacy }: Memex, file: string): Secrets | null {
  if (!isOrgFile(file))
    return privacy.hasPrivateTag(vault.read(file).text) ? { fileId: null, whole: true, ids: [] } : null;
  const { doc } = vault.org(file);
  const hidden = doc.headlines.filter((headline) => privacy.covers(doc, headline));
  const whole = privacy.covers(doc, null);
  if (!whole && hidden.length === 0) return null;
  return { fileId: property(doc, "ID"), whole, ids: hidden.flatMap((headline) => property(headline, "ID") ?? []) };
}

function secretDigests(memex: Memex): Digests<Secrets | null> {
  return new Digests(memex, (file) => secretsOf(memex, file));
}

/** Whether a file that has changed holds anything private. Only that file is read. */
export function holdsPrivateText(memex: Memex, file: string): boolean {
  try {
    return memex.shared(secretDigests).of(file) !== null;
  } catch (error) {
    if (!isProblem(error)) throw error;
    return false;
  }
}

/** The private entries of the logs and the archive, as they were when it was made. */
export class PrivateSources {
  private readonly memex: Memex;
  private readonly entryIds = new Set<string>();
  /** The files that hold something private, by the links that can lead to them. */
  private readonly files = new Map<string, { file: string; whole: boolean }[]>();

  private constructor(memex: Memex) {
    this.memex = memex;
  }

  static async find(memex: Memex): Promise<PrivateSources> {
    const { daily, archive } = memex.settings.layout;
    const files = [...(await memex.vault.list(daily)).files, ...(await memex.vault.list(archive)).files];
    const found = new PrivateSources(memex);
    for (const [file, secrets] of await memex.shared(secretDigests).all(files)) {
      for (const id of secrets?.ids ?? []) found.entryIds.add(id);
      for (const key of [`id:${secrets?.fileId}`, logName(file)]) {
        found.files.set(key, [...(found.files.get(key) ?? []), { file, whole: secrets?.whole ?? false }]);
      }
    }
    return found;
  }

  get none(): boolean {
    return this.files.size === 0;
  }

  hasId(id: string): boolean {
    return this.entryIds.has(id);
  }

  /** Whether a passage of the note `from` has a source that is private. */
  covers(from: string, source: Provenance): boolean {
    const { target } = source;
    if (target.startsWith("id:") && this.entryIds.has(target.slice(3))) return true;
    const path = posix.join(posix.dirname(from), target.replace(/^file:/, "").split("::")[0] ?? "").normalize("NFC");
    const named = this.files.get(target.startsWith("id:") ? target : logName(path)) ?? [];
    // A log that was moved to another folder is still known by its name.
    const moved = target.startsWith("id:") || !this.memex.vault.stat(path);
    return named
      .filter(({ file }) => moved || file.normalize("NFC") === path)
      .some(({ file, whole }) => whole || this.leadsToPrivateEntry(file, source));
  }

  /** The link names only a file, so the entry is found by its quote or, if that was reworded, by its title. */
  private leadsToPrivateEntry(file: string, { label, quotes }: Provenance): boolean {
    const { doc } = this.memex.vault.org(file);
    const quoting = doc.headlines.filter((headline) => {
      const text = lettersOf(entryText(doc, headline));
      return quotes.map(lettersOf).some((quote) => quote && text.includes(quote));
    });
    const title = squash(label.split(" · ").slice(1).join(" · "));
    const titled = doc.headlines.filter((headline) => title && squash(subjectOf(headline)).startsWith(title));
    return (quoting.length > 0 ? quoting : titled).some((headline) => this.memex.privacy.covers(doc, headline));
  }
}
