/** Marks an inbox entry as bound for the daily log. It can be typed on a phone too. */
export const JOURNAL_TAG = "journal";

export function isJournalTag(tag: string): boolean {
  return tag.toLowerCase() === JOURNAL_TAG;
}
