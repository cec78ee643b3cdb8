// What Memex's own commits prove, where three versions of a file leave a merge in doubt.
import type { Keywords } from "../org/keywords.ts";
import { scanOrg } from "../org/scan.ts";
import { titleOf } from "./versions.ts";

export interface ActionHistory {
  /** Headlines before and after a command renamed them. */
  readonly renames: readonly (readonly [before: string, after: string])[];
  /** The lines of facts and notes, as filing and distill first wrote them. */
  readonly generated: readonly string[];
  /** What a commit removed from a file, wherever that held a private tag. The tag may be in none of the three versions. */
  readonly removedPrivate?: readonly { readonly file: string; readonly text: string }[];
}

/** A merge may point a link at another ID. */
function withoutIds(line: string): string {
  return line.replaceAll(/(?<=\[\[id:|:SOURCE_ID:)[^\]]+/g, "").trim();
}

/** Reading the history is slow, so a first merge has none, and notes whether it would have mattered. */
export class Evidence {
  inDoubt = false;
  private readonly generated: ReadonlySet<string>;
  private readonly removedPrivate: NonNullable<ActionHistory["removedPrivate"]>;
  private readonly earlierTitles = new Map<string, string>();

  constructor(
    keywords: Keywords,
    { renames, generated, removedPrivate = [] }: ActionHistory = { renames: [], generated: [] },
  ) {
    this.removedPrivate = removedPrivate;
    this.generated = new Set(generated.map(withoutIds));
    for (const lines of renames) {
      const [before = "", after = ""] = lines.map((line) => titleOf(scanOrg(line, keywords).headlines[0] ?? null));
      this.noteRename(before, after);
      // It may be a keyword that only its own file declares.
      const keyword = /^\p{Lu}+ (?:\[#\w+\] )?/u.exec(before)?.[0];
      if (keyword && after.startsWith(keyword))
        this.noteRename(before.slice(keyword.length), after.slice(keyword.length));
    }
  }

  /** Equal for all the titles that one entry has had; null for a title that no command renamed. */
  firstTitle(title: string): string | null {
    return this.earlierTitles.get(title) ?? null;
  }

  /** Whether Memex wrote a text, and the user has not changed it since. */
  isGenerated(text: string): boolean {
    const known = text.split("\n").every((line) => line.trim() === "" || this.generated.has(withoutIds(line)));
    this.inDoubt ||= !known;
    return known;
  }

  /** Whether an entry that one side lacks may have been private when it went. `line` is one by which it is known. */
  wentAsPrivate(file: string, line: string): boolean {
    this.inDoubt = true;
    return this.removedPrivate.some((removal) => removal.file === file && removal.text.includes(line));
  }

  private noteRename(before: string, after: string): void {
    const first = this.firstTitle(before) ?? before;
    this.earlierTitles.set(before, first).set(after, this.firstTitle(after) ?? first);
  }
}
