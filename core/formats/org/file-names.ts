import { upperFirst } from "../../base/wording.ts";

/** org-journal names its files by a date alone. */
export function isOrgFile(file: string): boolean {
  return /\.org(?:_archive)?$|(?:^|[\\/])(?:19|20)\d\d(?:[-_]?(?:W\d\d|[01]\d(?:[-_]?[0-3]\d)?))?$/i.test(file);
}

/** An Org file that is not one of those that `org-archive-subtree` writes. */
export function isLiveOrgFile(file: string): boolean {
  return isOrgFile(file) && !/_archive$/i.test(file);
}

/** A file's name as a title, for one that has none of its own: `work/side_projects.org` is "Side projects". */
export function fileLabel(file: string): string {
  return upperFirst(file.replaceAll(/^.*\/|\.[^./]*$/g, "").replaceAll("_", " "));
}
