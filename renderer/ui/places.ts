import { fileLabel } from "../../core/formats/org/file-names.ts";
import { plainTitle } from "../../core/formats/org/titles.ts";

/** Where something is, by its note and sections. The file's name stands in only where there is no title. */
export function placeWords(file: string, path: readonly string[]): string {
  return path.length > 0 ? path.map(plainTitle).join(" › ") : fileLabel(file);
}

/** A whole file's title is its name already, so its folder is what tells where it is. */
export function placeOf(place: { file: string; title: string; path: readonly string[]; kind?: string }): string {
  const { file, title, path, kind } = place;
  const folder = file.split("/").slice(0, -1).join(" › ");
  return path.length === 0 && (kind === "note" || title === fileLabel(file)) ? folder : placeWords(file, path);
}
