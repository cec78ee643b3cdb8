// Text from a user, a page or a model must stay text. U+200B is Org's own escape: it breaks syntax and shows nothing.
import { DEFAULT_KEYWORDS, type Keywords } from "./keywords.ts";

const ESCAPE = "\u200B";

// A headline, a keyword or block, a drawer or property, a LaTeX block, a log line or a clock.
const LINE_SYNTAX = /^(?=\*+(?:[ \t]|$))|^[ \t]*(?=#\+|:[^ \t]+:(?:[ \t]|$)|\\begin\{|- +State +"|CLOCK:)/i;

// Each alternative ends where the escape goes.
const INLINE_SYNTAX = new RegExp(
  [
    /local(?= variables:)/,
    /-(?=\*-)/,
    /(?:SCHEDULED|DEADLINE|CLOSED)(?=:[ \t]*[<[])/,
    // Links that run code. "shell: zsh" in prose is none, so it is left searchable.
    /(?<![a-z])(?:elisp|e?shell|file\+sys)(?=:\S)/,
    /[<[](?:elisp|e?shell|file\+sys)(?=:)/,
    // The agenda evaluates diary expressions, and export evaluates inline source.
    /%%(?=\()/,
    /(?<![a-z\d])(?:src|call)(?=_[^\s[{(]{1,80}[[{(])/,
  ]
    .map((part) => part.source)
    .join("|"),
  "gi",
);

/** NUL makes Emacs and git take a file for binary, so control characters become their visible pictures. */
function printable(text: string): string {
  return text
    .replaceAll(/\r\n?/g, "\n")
    .replaceAll(/\p{Cs}/gu, "\uFFFD")
    .replaceAll(/[^\P{Cc}\t\n\u007F-\u009F]/gu, (control) => String.fromCharCode(0x2400 + control.charCodeAt(0)));
}

/** Text for the middle of a line: a property's value, a list item, `#+TITLE`. Line breaks become spaces. */
export function escapeInline(text: string): string {
  const lines = printable(text).split("\n");
  const joined = lines.map((line) => line.trim()).filter(Boolean);
  return joined.join(" ").replaceAll(INLINE_SYNTAX, `$&${ESCAPE}`);
}

/** Text for an entry's body or the inside of a quote block. Lists, tables and ordinary links keep working. */
export function escapeBody(text: string): string {
  const lines = printable(text).replaceAll(INLINE_SYNTAX, `$&${ESCAPE}`).split("\n");
  return lines.map((line) => line.replace(LINE_SYNTAX, `$&${ESCAPE}`)).join("\n");
}

/** Text for a headline, which gains no keyword, priority, comment mark or tags from it. */
export function escapeTitle(text: string, keywords: Keywords): string {
  const title = escapeInline(text);
  const words = title.split(/[ \t]/);
  const [first = "", last = ""] = [words[0], words.at(-1)];
  // The defaults count too: the entry may be refiled to a file that uses them.
  const opens = [...keywords.all, ...DEFAULT_KEYWORDS.all].includes(first) || /^(?:COMMENT|\[#)/.test(first);
  const closes = last.length > 2 && last.startsWith(":") && last.endsWith(":");
  return (opens ? ESCAPE : "") + title + (closes ? ESCAPE : "");
}

/** The text as it was given: what "verbatim" is judged on, and what people and models are shown. */
export function unescapeOrg(text: string): string {
  return text.replaceAll(ESCAPE, "");
}
