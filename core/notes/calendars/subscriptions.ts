// Calendars that are fetched from an address. Whoever has the address can read the calendar, so it is kept in the
// state directory, and no command gives back more of it than its host.
import * as z from "zod";
import { StateFolder } from "../../vault/state-file.ts";
import type { Memex } from "../memex.ts";

const shape = z.object({
  name: z.string(),
  address: z.string(),
  /** When it was last asked for and last received, in milliseconds since 1970. */
  tried: z.number(),
  fetched: z.number(),
  /** The SHA-256 of the copy. */
  hash: z.string(),
  /** Why the last fetch failed. */
  fault: z.string().nullable(),
});

export type Subscription = z.infer<typeof shape> & { readonly id: string };

export const SUBSCRIPTIONS = new StateFolder("calendars/*.json", shape);

/** The bytes that were last received whole, in Base64, for use offline. */
export const COPIES = new StateFolder("calendar-copies/*.json", z.object({ body: z.string() }));

/** By name. */
export function readSubscriptions({ vault }: Memex): Subscription[] {
  return SUBSCRIPTIONS.ids(vault)
    .flatMap((id) => {
      const stored = SUBSCRIPTIONS.file(id).read(vault);
      return stored ? { id, ...stored } : [];
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
