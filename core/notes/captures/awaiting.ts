// A capture whose words are still in its files, a recording or a picture, names those files in a property. It is not
// filed until they have been read, on this computer or another.
import { mediaKind } from "../../formats/media.ts";
import { unescapeOrg } from "../../formats/org/defuse.ts";
import { type Headline, property } from "../../formats/org/document.ts";
import type { Captured } from "../../vault/capture-log.ts";

export const AWAITING = "AWAITING";

/** The property's value. No attachment that Memex names has a bar in its name. */
export function formatAwaited(names: readonly string[]): string | undefined {
  return names.join(" | ") || undefined;
}

export function awaitedFiles(headline: Headline): string[] {
  const names = unescapeOrg(property(headline, AWAITING) ?? "").split("|");
  return names.map((name) => name.trim()).filter(Boolean);
}

/** Whether a capture's text says nothing: it is only tags, or the names that stand in for a text. */
export function isWordless(text: string, attachments: readonly string[]): boolean {
  const rest = attachments.toSorted((a, b) => b.length - a.length).reduce((all, name) => all.replace(name, ""), text);
  return rest.split(/[\s,]+/).every((word) => /^(?:[#@]\S+)?$/.test(word));
}

/** Every recording is transcribed. A picture is read only to give a title to a capture that has none. */
export function filesToRead({ text, attachments = [], transcribed = [] }: Captured): string[] {
  return attachments.filter((name) => {
    const kind = mediaKind(name);
    return kind === "recording" ? !transcribed.includes(name) : kind === "picture" && isWordless(text, attachments);
  });
}
