import { createPacer } from "../base/pacer.ts";
import { explain, isProblem } from "../base/problem.ts";
import type { FileInfo, FileTrouble } from "../vault/listing.ts";
import type { Memex } from "./memex.ts";

/** A small digest of each of many files, made again only when its file changes. */
export class Digests<Digest> {
  private readonly memex: Memex;
  private readonly make: (file: string) => Digest;
  private readonly known = new Map<string, { stamp: string; digest: Digest }>();

  constructor(memex: Memex, make: (file: string) => Digest) {
    this.memex = memex;
    this.make = make;
  }

  /** The digest of a file as it is now; null if it is missing. */
  of(file: string, info = this.memex.vault.stat(file)): Digest | null {
    if (!info) {
      this.known.delete(file);
      return null;
    }
    const last = this.known.get(file);
    if (last?.stamp === info.stamp) return last.digest;
    // The copy lets go of the file's text, which V8 keeps alive for as long as any slice of it.
    const digest = structuredClone(this.make(file));
    this.known.set(file, { stamp: info.stamp, digest });
    return digest;
  }

  /** The digests of exactly these files. One that cannot be read joins `problems`. */
  async all(files: readonly FileInfo[], problems: FileTrouble[] = []): Promise<Map<string, Digest>> {
    const digests = new Map<string, Digest>();
    const pace = createPacer();
    for (const info of files) {
      try {
        const digest = this.of(info.file, info);
        if (digest !== null) digests.set(info.file, digest);
      } catch (error) {
        if (!isProblem(error)) throw error;
        problems.push({ file: info.file, reason: explain(error) });
      }
      await pace();
    }
    const listed = new Set(files.map(({ file }) => file));
    for (const file of this.known.keys()) if (!listed.has(file)) this.known.delete(file);
    return digests;
  }
}
