// Gives a link another target, in the syntax that it has.
import { formatLink } from "../org/links.ts";
import type { NoteLink } from "./find.ts";

export interface Rewrite {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export function markdownDestination(target: string): string {
  return target.replaceAll(/[ %()<>"'|#]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** None for a link whose target is defined elsewhere. */
export function rewriteLink({ syntax, written, start, end }: NoteLink, target: string): Rewrite[] {
  if (!written) return [];
  if (syntax === "bracket") return [{ ...written, text: formatLink(target).slice(2, -2) }];
  if (syntax === "markdown") return [{ ...written, text: markdownDestination(target) }];
  const needsBrackets =
    syntax === "plain" ? /[\s[\]()<>]|[^\p{L}\p{N}/]$/u.test(target) : syntax === "angle" && /[<>]/.test(target);
  return [needsBrackets ? { start, end, text: formatLink(target) } : { ...written, text: target }];
}
