const DAY_NAMES = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

// Any day name or none, since Emacs and Orgzly write it in the user's language.
const STAMP = /^([<[])(\d{4})-(\d\d)-(\d\d)(?: +[^\]+\d> -]+)?(?: +(\d\d?):(\d\d))?(?:[ -][^\]>]*)?[\]>]/;

export interface Timestamp {
  /** Local time; midnight when the stamp has no time. */
  readonly date: Date;
  readonly hasTime: boolean;
  readonly active: boolean;
}

function two(value: number): string {
  return String(value).padStart(2, "0");
}

/** `2026-04-13`, in local time. */
export function isoDay(date: Date): string {
  return `${String(date.getFullYear()).padStart(4, "0")}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;
}

function inside(date: Date, withTime: boolean): string {
  const time = withTime ? ` ${two(date.getHours())}:${two(date.getMinutes())}` : "";
  return `${isoDay(date)} ${DAY_NAMES[date.getDay()]}${time}`;
}

/** `[2026-04-13 Mon 18:40]` */
export function inactiveStamp(date: Date): string {
  return `[${inside(date, true)}]`;
}

/** `<2026-04-14 Tue>` */
export function activeStamp(date: Date, withTime = false): string {
  return `<${inside(date, withTime)}>`;
}

/** Reads the timestamp that a text starts with; null if there is none or its date does not exist. */
export function parseTimestamp(text: string): Timestamp | null {
  const match = STAMP.exec(text);
  if (!match) return null;
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0] = match.slice(2).map((part) => Number(part ?? 0));
  const date = new Date(year, month - 1, day);
  if (date.getMonth() !== month - 1 || date.getDate() !== day || hour > 24 || minute > 59) return null;
  date.setHours(hour, minute);
  return { date, hasTime: match[5] !== undefined, active: match[1] === "<" };
}

export const ANY_STAMP = /[<[]\d{4}-\d\d-\d\d[^\]>]{0,40}[\]>]/g;
