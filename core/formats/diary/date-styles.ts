/** Emacs's `calendar-date-style`, its default first. */
export const DATE_STYLES = ["american", "european", "iso"] as const;
export type DateStyle = (typeof DATE_STYLES)[number];
