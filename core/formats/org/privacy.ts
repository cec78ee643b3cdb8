import { escapeRegExp } from "../../base/regexp.ts";
import { unescapeOrg } from "./defuse.ts";
import type { Headline, OrgDocument } from "./document.ts";

export const PERSONAL_TAG = "@personal";

/** A character that makes a tag part of a longer word. In scripts that put no space after a word, none does. */
const JOINING = String.raw`(?![\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}])[\p{L}\p{N}]`;

/** What tags make private; `FolderPrivacy` builds the whole decision on it. It is wider than Emacs: a private tag counts anywhere, in any letter case. */
export class Privacy {
  private readonly marker: RegExp;
  private readonly spelledAsTag: RegExp;
  private readonly verdicts = new WeakMap<OrgDocument, { file: boolean; entries: Set<Headline> }>();

  constructor(tags: readonly string[]) {
    const patterns = (before: string): RegExp => {
      const each = [PERSONAL_TAG, ...tags].map((tag) => {
        const literal = escapeRegExp(tag.normalize("NFC"));
        return `${/^[\p{L}\p{N}]/u.test(tag) ? before : ""}${literal}(?!${JOINING})`;
      });
      return new RegExp([...each, ":crypt:"].join("|"), "iu");
    };
    this.marker = patterns(`(?<!${JOINING})`);
    this.spelledAsTag = patterns("[:#]");
  }

  /** Whether a private tag stands in a text. For a file that is not Org, this decides for the whole file. */
  hasPrivateTag(text: string): boolean {
    return this.marker.test(unescapeOrg(text).normalize("NFC"));
  }

  /** The first private tag in a text, as it is spelled there. */
  tagIn(text: string): string | null {
    return this.marker.exec(unescapeOrg(text).normalize("NFC"))?.[0].replaceAll(":", "") ?? null;
  }

  /**
   * Like `hasPrivateTag`, but a tag that is a plain word counts only as `:word:` or `#word`. This is for text that may be
   * Memex's own: its prompts and examples use words such as "diary" and "money", which a user may have made private.
   */
  isTagged(text: string): boolean {
    return this.spelledAsTag.test(unescapeOrg(text).normalize("NFC"));
  }

  /** Whether an entry is private, by its own text, an ancestor's or the file's. Null asks about the whole file. */
  covers(doc: OrgDocument, headline: Headline | null): boolean {
    const verdict = this.verdicts.get(doc) ?? this.judge(doc);
    return verdict.file || (headline !== null && verdict.entries.has(headline));
  }

  /** Whether anything in a subtree is private. */
  touches(doc: OrgDocument, headline: Headline): boolean {
    return this.covers(doc, headline) || this.hasPrivateTag(doc.text.slice(headline.start, headline.subtreeEnd));
  }

  private judge(doc: OrgDocument): { file: boolean; entries: Set<Headline> } {
    const verdict = { file: false, entries: new Set<Headline>() };
    // `#+FILETAGS` counts wherever it stands, and its tags may be written without colons. A setup file
    // that cannot be read may hold one.
    if (doc.unreadSetups.length > 0 || this.hasPrivateTag(`:${doc.filetags.join(":")}:`)) verdict.file = true;
    else if (this.hasPrivateTag(doc.text)) {
      verdict.file = this.hasPrivateTag(doc.text.slice(0, doc.preambleEnd));
      for (const headline of doc.headlines) {
        const inherited = headline.parent !== null && verdict.entries.has(headline.parent);
        if (inherited || this.hasPrivateTag(doc.text.slice(headline.start, headline.end)))
          verdict.entries.add(headline);
      }
    }
    this.verdicts.set(doc, verdict);
    return verdict;
  }
}
