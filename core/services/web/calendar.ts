import type { IncomingMessage } from "node:http";
import { type FetchOptions, follow, isPassing, type NotFetched, refused } from "./follow.ts";
import { readBody } from "./request.ts";

export type FetchedCalendar = { readonly state: "calendar"; readonly body: Buffer } | NotFetched;

async function judge(response: IncomingMessage, url: URL): Promise<FetchedCalendar> {
  const { statusCode: status = 0 } = response;
  if (isPassing(status)) return { state: "retry", reason: `${url.host} answered ${status}.` };
  if (status >= 300) return refused(`${url.host} answered ${status}. The calendar may have a new address.`);
  const body = await readBody(response);
  // Servers give calendars all kinds of content type, and a sign-in page the status 200.
  if (!/^.{0,3}\s*BEGIN:VCALENDAR/i.test(body.toString("latin1", 0, 1000))) {
    return refused(`${url.host} sent something that is not a calendar. Use the address for iCal or ICS.`);
  }
  if (/END:VCALENDAR/i.test(body.toString("latin1", Math.max(0, body.length - 10_000))))
    return { state: "calendar", body };
  return { state: "retry", reason: `${url.host} sent only part of the calendar.` };
}

/** Fetches an iCalendar file, under the same rules as a page. No reason holds more of the address than its host. */
export function fetchCalendar(address: string, options: FetchOptions): Promise<FetchedCalendar> {
  const damaged = (url: URL): NotFetched => ({ state: "retry", reason: `${url.host} sent a damaged reply.` });
  return follow<FetchedCalendar>(address, options, {
    noun: "calendar",
    accept: "text/calendar,*/*;q=0.1",
    judge,
    damaged,
  });
}
