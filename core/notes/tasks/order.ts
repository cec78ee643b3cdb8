// The order that the user gave to tasks of different projects within one list of the agenda.
import { type Headline, property } from "../../formats/org/document.ts";

export const ORDER_PROPERTY = "AGENDA_ORDER";

const DIGITS = 9;
/** Leaves room between two numbers, so that most moves change one task. */
const GAP = 1000;

export function orderOf(headline: Headline): number | undefined {
  const value = property(headline, ORDER_PROPERTY) ?? "";
  return /^\d+$/.test(value) && value.length <= DIGITS ? Number(value) : undefined;
}

/** Sorts as text. A task that was never put in order comes after those that were. */
export function orderKey(order: number | undefined): string {
  return order === undefined ? "~" : String(order).padStart(DIGITS, "0");
}

/** The places of a longest rising subsequence. */
function longestRise(orders: readonly (number | undefined)[]): Set<number> {
  type Link = { at: number; order: number; length: number; previous: Link | undefined };
  const longest = (links: readonly Link[]): Link | undefined =>
    links.reduce<Link | undefined>((best, link) => (link.length > (best?.length ?? 0) ? link : best), undefined);
  const links: Link[] = [];
  orders.forEach((order, at) => {
    if (order === undefined) return;
    const previous = longest(links.filter((link) => link.order < order));
    links.push({ at, order, length: (previous?.length ?? 0) + 1, previous });
  });
  const places = new Set<number>();
  for (let link = longest(links); link; link = link.previous) places.add(link.at);
  return places;
}

/** Rising numbers for tasks in their new order, with as many as possible of those that they have. */
export function renumber(orders: readonly (number | undefined)[]): number[] {
  const kept = longestRise(orders);
  const numbers: number[] = [];
  for (const [at, order = 0] of orders.entries()) {
    const last = numbers.at(-1) ?? 0;
    const next = orders.findIndex((_, place) => place > at && kept.has(place));
    const step = next < 0 ? GAP : Math.floor((orders[next]! - last) / (next - at + 1));
    const number = kept.has(at) ? order : last + step;
    if (number <= last || number >= 10 ** DIGITS) return orders.map((_, place) => (place + 1) * GAP);
    numbers.push(number);
  }
  return numbers;
}
