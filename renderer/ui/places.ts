import { fileLabel } from "../../core/formats/org/file-names.ts";

/** Where something is, by its note and sections. The file's name stands in only where there is no title. */
export function placeWords(file: string, path: readonly string[]): string {
  return path.length > 0 ? path.join(" › ") : fileLabel(file);
}
