// Tells which entries hold a credential. Only the files that are asked about are searched, so indexing pays nothing.
import { isProblem } from "../../base/problem.ts";
import { findCredentials, hasCredential } from "../../formats/text/credentials.ts";
import { entryAtLine } from "../../notes/entries.ts";
import type { Entry } from "../../notes/entry.ts";
import { type Library } from "./library.ts";
import { isListed } from "../../vault/listing.ts";
import { WAITING } from "./places.ts";

interface Holders {
  readonly entries: readonly Entry[];
  /** Each entry that holds a credential, with its own text. */
  readonly holding: ReadonlyMap<Entry, string>;
}

function holdersIn(text: string, entries: readonly Entry[]): Holders | null {
  const spans = findCredentials(text);
  if (spans.length === 0) return null;
  const holding = new Map<Entry, string>();
  const add = (entry: Entry): void => void holding.set(entry, text.slice(entry.start, entry.end));
  let next = 0;
  for (const { start, end } of spans) {
    while (entries[next] && entries[next]!.start <= start) next++;
    // A fact lies within its section's span, so the innermost entry is the last that holds the offset.
    let at = Math.max(0, next - 1);
    while (at > 0 && entries[at]!.end <= start) at--;
    const owner = entries[at];
    if (!owner) continue;
    // A heading or a fact is shown in the path of all that is under it.
    const isInPath = owner.kind === "fact" || owner.heading.includes(text.slice(start, Math.min(end, start + 3)));
    const reach = isInPath && !holding.has(owner) ? Math.max(end, owner.subtreeEnd) : end;
    add(owner);
    for (let below = next; entries[below] && entries[below]!.start < reach; below++) add(entries[below]!);
  }
  return { entries, holding };
}

export class CredentialFinder {
  private readonly library: Library;
  private readonly known = new Map<string, { stamp: string; holders: Holders | null }>();

  constructor(library: Library) {
    this.library = library;
  }

  /** Whether the entry at a line holds a credential. */
  isAt(file: string, line: number): boolean {
    const holders = this.holdersOf(file);
    const entry = holders && entryAtLine(holders.entries, line);
    return Boolean(entry && holders.holding.has(entry));
  }

  isIn(file: string, entry: Entry): boolean {
    if (file !== WAITING) return this.isAt(file, entry.line);
    return hasCredential([entry.heading, entry.comments, ...entry.blocks.map(({ text }) => text)].join("\n"));
  }

  /** Part of a file's text, less the entries that hold a credential. */
  without(file: string, text: string): string {
    const pieces = [...(this.holdersOf(file)?.holding.values() ?? [])];
    return pieces.reduce((rest, piece) => rest.replace(piece, ""), text);
  }

  private holdersOf(file: string): Holders | null {
    const stamp = isListed(file) ? this.library.stat(file)?.stamp : undefined;
    if (stamp === undefined) return null;
    if (this.known.get(file)?.stamp !== stamp) {
      try {
        const { text, entries } = this.library.readFile(file);
        this.known.set(file, { stamp, holders: holdersIn(text, entries) });
      } catch (error) {
        if (isProblem(error)) return null;
        throw error;
      }
    }
    return this.known.get(file)!.holders;
  }
}
