// Emacs's agenda takes a time of day from a title when the date has none: `* Standup 9:30-10:00`, `* Dinner 7pm`.
import { hoursAndMinutes } from "../civil/days.ts";
import { withoutLinks } from "./links.ts";
import { ANY_STAMP } from "./timestamp.ts";

const CLOCK = String.raw`([012]?\d)(?::([0-5]\d)([ap]m)?|([ap]m))(?![\p{L}\p{N}])`;
const TIME = new RegExp(String.raw`(?<![\p{L}\p{N}])${CLOCK}(?:--?${CLOCK})?`, "iu");

export interface TimeInText {
  /** Minutes of the day. */
  readonly minutes: number;
  /** `11:30` */
  readonly until: string | null;
  /** As it was written. */
  readonly text: string;
}

function minutesOf([hour, minute = "0", suffix, bareSuffix]: readonly (string | undefined)[]): number {
  const half = (suffix ?? bareSuffix)?.toLowerCase();
  const hours = half && Number(hour) <= 12 ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour);
  return hours * 60 + Number(minute);
}

export function timeInText(text: string): TimeInText | null {
  if (!/\d(?::|[ap]m)/i.test(text)) return null;
  const match = TIME.exec(withoutLinks(text).replaceAll(ANY_STAMP, " "));
  const minutes = match ? minutesOf(match.slice(1, 5)) : Infinity;
  if (!match || minutes >= 24 * 60) return null;
  const until = match[5] ? hoursAndMinutes(minutesOf(match.slice(5)) * 60_000) : null;
  return { minutes, until, text: match[0] };
}
