// Credentials are looked for in a whole file, as the heading or table that gives one away may be far above it.
import { unescapeOrg } from "../formats/org/defuse.ts";
import type { Span } from "../formats/org/document.ts";
import { findCredentials } from "../formats/text/credentials.ts";

type Text = { readonly text: string };

const found = new WeakMap<Text, readonly Span[]>();

function credentialsIn(file: Text): readonly Span[] {
  if (!found.has(file)) found.set(file, findCredentials(file.text));
  return found.get(file)!;
}

/** Whether a part of a file, or else any of it, holds a credential. */
export function holdsCredential(file: Text, part: Span = { start: 0, end: file.text.length }): boolean {
  return credentialsIn(file).some(({ start, end }) => start < part.end && part.start < end);
}

/** Returns a test for whether some words, cut out of a file, repeat any of its credentials. */
export function credentialMatcher(file: Text): (words: string) => boolean {
  const lines = credentialsIn(file).flatMap(({ start, end }) => unescapeOrg(file.text.slice(start, end)).split("\n"));
  const openings = lines.flatMap((line) => /[\p{L}\p{N}][^\s"'`]+[\p{L}\p{N}]/u.exec(line)?.[0] ?? []);
  return (words) => openings.some((word) => words.includes(word)) || lines.some((line) => line.includes(words.trim()));
}
