import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { LlamaContextSequence, Token } from "node-llama-cpp";
import { renameFile } from "../../../base/file-operations.ts";
import { sha256 } from "../../../vault/source.ts";

/** Enough for every prompt of two models. The one unused for longest gives way. */
const MAX_FILES = 16;

/**
 * The evaluation of each prompt's fixed turns, on disk. It takes a 3B model half a minute on a CPU, which every
 * `memex note` would otherwise pay again, and the app after each idle spell. No word of the user's is in it. It is a
 * cache, so a file that cannot be read or written only costs that time.
 */
export class StoredPrefixes {
  private readonly folder: string;
  private readonly fingerprint: string;

  constructor(folder: string, fingerprint: string) {
    this.folder = folder;
    this.fingerprint = fingerprint;
  }

  /** Leaves the sequence holding all of `prefix`, or else a start of it. */
  async load(sequence: LlamaContextSequence, prefix: Token[]): Promise<void> {
    const key = this.keyOf(sequence, prefix);
    try {
      const name = readdirSync(this.folder).find((each) => each.startsWith(key) && each.endsWith(".bin"));
      if (!name) return;
      const path = join(this.folder, name);
      // llama.cpp aborts the process on some damaged files.
      if (path !== this.pathOf(key, path)) return rmSync(path);
      await sequence.clearHistory();
      await sequence.loadStateFromFile(path, { acceptRisk: true });
      utimesSync(path, new Date(), new Date());
    } catch {
      // Whatever was loaded is held against the prefix below.
    }
    await sequence.adaptStateToTokens(prefix, false);
  }

  async save(sequence: LlamaContextSequence, prefix: Token[]): Promise<void> {
    const key = this.keyOf(sequence, prefix);
    const draft = join(this.folder, `${key}.${process.pid}.new`);
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      await sequence.saveStateToFile(draft).then(
        () => renameFile(draft, this.pathOf(key, draft)),
        () => rmSync(draft, { force: true }),
      );
      const files = readdirSync(this.folder).map((name) => join(this.folder, name));
      files.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
      for (const file of files.slice(MAX_FILES)) rmSync(file);
    } catch {
      // A read-only folder, or another process that is clearing it too.
    }
  }

  /** llama.cpp may crash on the state of another model or release, so both are in the name. */
  private keyOf({ model: { llama } }: LlamaContextSequence, prefix: Token[]): string {
    const inputs = JSON.stringify([this.fingerprint, llama.llamaCppRelease.release, llama.gpu, prefix]);
    return sha256(inputs).slice(0, 32);
  }

  /** A file is named after its content too. */
  private pathOf(key: string, file: string): string {
    return join(this.folder, `${key}-${sha256(readFileSync(file)).slice(0, 16)}.bin`);
  }
}
