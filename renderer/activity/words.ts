import { withAttachmentNames, withoutLinks } from "../../core/formats/org/links.ts";

const MAX_TITLE_LENGTH = 400;

export function asItReads(markup: string): string {
  return withoutLinks(withAttachmentNames(markup));
}

/** A capture's attachments follow its words, each on a line of its own, and a row has no room for them. */
export function rowTitle(markup: string): string {
  return asItReads(markup.slice(0, MAX_TITLE_LENGTH).replaceAll(/\n\[\[attachment:.*/g, ""));
}
