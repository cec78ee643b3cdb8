import type { Filed } from "../../base/action.ts";
import { type Headline, property } from "../../formats/org/document.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { hasCredential } from "../../formats/text/credentials.ts";
import type { InboxEntry } from "../../notes/inbox.ts";
import type { Memex } from "../../notes/memex.ts";
import { readNote } from "../../notes/targets/target.ts";

/** Whether a receipt would quote a credential or private text: the entry's own, or that of the place where it went. */
export function isPrivateFiling(memex: Memex, entry: InboxEntry, rows: readonly Filed[]): boolean {
  const { privacy } = memex;
  const isPrivate = ({ id, file, section, text, replaces = "", doubts }: Filed): boolean => {
    const { doc } = readNote(memex, file);
    const isNamed = (headline: Headline): boolean =>
      property(headline, "ID") === id || plainTitle(headline.title) === section;
    return (
      [text, replaces, doubts?.mayReplace ?? ""].some(
        (words) => privacy.hasPrivateTag(words) || hasCredential(words),
      ) ||
      privacy.covers(doc, null) ||
      doc.headlines.some((headline) => privacy.covers(doc, headline) && isNamed(headline))
    );
  };
  return entry.private || hasCredential(entry.text) || rows.some(isPrivate);
}
