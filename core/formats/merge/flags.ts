// Entries that a merge hands to the user. They take their dates from their source, so every device writes the same.
import { heldEntry, openKeyword } from "../splices/review.ts";
import { escapeBody } from "../org/defuse.ts";
import { propertyLine, stateLine } from "../org/format.ts";
import type { Keywords } from "../org/keywords.ts";
import { scanOrg } from "../org/scan.ts";
import { CONFLICT_TAG } from "../org/standing.ts";
import { parseTimestamp } from "../org/timestamp.ts";
import { isEncrypted, stampIn } from "./entry.ts";
import { canonicalForm, type Parts, partsOf, renderParts, withTags } from "./parts.ts";

/** The copy of a longer entry holds only the lines that clashed, so that they can be found. */
const WHOLE_BODY_LINES = 20;

export function withoutIds(parts: Parts): Parts {
  const properties = [...parts.properties].filter(([key]) => !/^(?:CUSTOM_)?ID(?: |$)/.test(key));
  return { ...parts, properties: new Map(properties) };
}

function newestDate({ properties, planning, log }: Parts): Date | null {
  const texts = [properties.get("CREATED"), planning.get("CLOSED"), log[0]];
  const times = texts.flatMap((text) => parseTimestamp(stampIn(text ?? "")?.raw ?? "")?.date.getTime() ?? []);
  return times.length > 0 ? new Date(Math.max(...times)) : null;
}

export function asConflict(parts: Parts, reason: string): Parts {
  const properties = new Map(parts.properties).set("CONFLICT", parts.indent + propertyLine("CONFLICT", reason));
  return withTags({ ...parts, properties }, [CONFLICT_TAG]);
}

/** The version that gave way in a clash. Its logbook has joined the other's. */
export function clashCopy(source: Parts, kept: Parts, clashing: readonly string[], keywords: Keywords): Parts {
  const { head, indent, properties: all } = withoutIds(source);
  const properties = new Map([...all].filter(([key]) => head !== null || key === "CREATED"));
  if (head?.todo !== kept.head?.todo) {
    properties.set("CONFLICT_STATE", indent + propertyLine("CONFLICT_STATE", head?.todo ?? "none"));
  }
  const [todo, date] = [openKeyword(keywords), newestDate(source)];
  const title = head?.title ?? "The top of this file was changed on two devices";
  const isWhole = head !== null && (source.body.length <= WHOLE_BODY_LINES || [source, kept].some(isEncrypted));
  const copy: Parts = {
    ...source,
    head: { todo, priority: head?.priority ?? null, title, tags: head?.tags ?? [], written: null },
    properties,
    log: date ? [indent + stateLine(todo, null, date)] : [],
    body: isWhole ? source.body : clashing.map(escapeBody),
    lead: 1,
    trail: 1,
  };
  return asConflict(copy, "Two devices changed this. The other version is above.");
}

/** A capture that was edited while it was being filed. The filed version keeps the ID, which facts link to. */
export function forReview(edited: Parts, filed: Parts, keywords: Keywords, user: string): Parts {
  const now = newestDate(edited) ?? newestDate(filed) ?? new Date(0);
  const reason = "It was edited on one device after it had been filed on another.";
  const doc = scanOrg(heldEntry(`*${renderParts(withoutIds(edited))}`, keywords, { reason, user, now }), keywords);
  return partsOf(doc, doc.headlines[0] ?? null, new Set(keywords.all));
}

/** Equal for two entries that were flagged for the same cause, so that a repeated merge adds no second one. */
export function cause(flagged: Parts): string {
  const properties = new Map(
    [...flagged.properties].filter(([key]) => !["AUTHOR", "ASSIGNED", "CONFLICT"].includes(key)),
  );
  return canonicalForm({
    ...flagged,
    head: flagged.head && { ...flagged.head, tags: [], written: null },
    properties,
    log: [],
  });
}
