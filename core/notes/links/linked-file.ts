// Finds the picture, recording or other file that a link names. It needs no survey of the folder.
import { hasPassed } from "../../base/clock.ts";
import { groupBy } from "../../base/group-by.ts";
import type { WrittenLink } from "../../formats/links/target.ts";
import type { Vault } from "../../vault/vault.ts";
import { addressOf, fileKey, lookupKey } from "./address.ts";
import { hasNameKey, isOwnFile, nearestFirst } from "./resolver.ts";

/** A note with many pictures asks for them all at once, and they share one listing. */
const LISTING_MS = 3000;

const listings = new WeakMap<Vault, { time: number; byName: Promise<Map<string, string[]>> }>();

function filesByName(vault: Vault): Promise<Map<string, string[]>> {
  const known = listings.get(vault);
  if (known && !hasPassed(LISTING_MS, known.time)) return known.byName;
  const byName = vault.list().then(({ names }) => groupBy(names, (file) => lookupKey(fileKey(file))));
  listings.set(vault, { time: Date.now(), byName });
  return byName;
}

/** By its path, or from a Markdown note also by its name alone, wherever in the folder it is. */
export async function linkedFile(vault: Vault, link: WrittenLink, from: string): Promise<string | null> {
  const { paths = [], keys = [] } = addressOf(vault, link, from) ?? {};
  const direct = paths.find((path) => isOwnFile(vault, path));
  const key = keys.findLast((each) => each.startsWith("name:"));
  if (direct !== undefined || key === undefined) return direct ?? null;
  const named = (await filesByName(vault)).get(lookupKey(key)) ?? [];
  return (
    named.filter((file) => hasNameKey(file, key) && isOwnFile(vault, file)).sort(nearestFirst(key, from))[0] ?? null
  );
}
