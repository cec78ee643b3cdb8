// A `%%(…) TEXT` line is on the agenda by itself, whatever its headline's keyword, and even above the first headline.
import type { DateStyle } from "../../formats/diary/date-styles.ts";
import { categoriesOf } from "../../formats/org/category.ts";
import { type DiaryLine, diaryLines } from "../../formats/org/diary-dates.ts";
import { ancestors, type Headline, inheritedTags } from "../../formats/org/document.ts";
import { isArchivedOrCommented } from "../../formats/org/standing.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import type { OrgSource } from "../../vault/source.ts";
import { idKey } from "../identity.ts";
import type { Memex } from "../memex.ts";
import type { EntryRow } from "./locate.ts";

interface PlacedLine {
  readonly row: EntryRow & { path: string[]; tags: string[]; category: string; private: boolean };
  readonly date: DiaryLine["date"];
}

/** Those of an entry's own text, or (for null) those above the first headline. */
export function placedDiaryLines(
  memex: Memex,
  { file, doc }: OrgSource,
  headline: Headline | null,
  style: DateStyle,
): PlacedLine[] {
  const lines = diaryLines(doc, headline, style);
  if (lines.length === 0 || (headline ? isArchivedOrCommented(doc, headline) : doc.filetags.includes("ARCHIVE")))
    return [];
  const path = headline ? [...ancestors(headline), headline].map(({ title }) => plainTitle(title)) : [];
  const shared = {
    file,
    path,
    tags: headline ? [...inheritedTags(doc, headline), ...headline.tags] : [...doc.filetags],
    category: categoriesOf(doc, file)(headline),
    private: memex.privacy.covers(doc, headline),
  };
  let [offset, line] = [headline?.start ?? 0, headline?.line ?? 1];
  return lines.map(({ start, words, date }) => {
    line += doc.text.slice(offset, start).split("\n").length - 1;
    offset = start;
    const title = plainTitle(words) || path.at(-1) || "Diary entry";
    const key = idKey(JSON.stringify([path, words, date]));
    return { row: { ...shared, line, title, target: `${file}:${line}`, key }, date };
  });
}
