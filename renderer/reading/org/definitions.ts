// What an Org file defines in one place and uses in others.
import { escapeRegExp } from "../../../core/base/regexp.ts";
import { blankVerbatim } from "../../../core/formats/org/active-stamps.ts";
import { linesOutside, rawBlocks } from "../../../core/formats/org/blocks.ts";
import { linesIn } from "../../../core/formats/org/lines.ts";

export interface OrgDefinitions {
  /** Whether each task keyword is a finished one. */
  readonly states: ReadonlyMap<string, boolean>;
  /** The file's `#+LINK` lines. */
  readonly abbreviations: string;
  /** By name in lower case, with `$1` for an argument. */
  readonly macros: ReadonlyMap<string, string>;
  /** Matches the words of any `<<<radio target>>>`. */
  readonly radio: RegExp | null;
}

const MAX_RADIO_TARGETS = 500;

/** The values of a file's `#+NAME:` lines. `names` is a pattern. */
export function keywordValues(text: string, names: string): string[] {
  const line = new RegExp(String.raw`^[ \t]*#\+(?:${names}):(.*)`, "gim");
  return Array.from(text.matchAll(line), ([, value = ""]) => value.trim());
}

/** The lines with a radio target that is not code. */
function markup(text: string): string {
  const entries = text.includes("<<<") ? text.split(/^(?=\*+ )/m).filter((entry) => entry.includes("<<<")) : [];
  return entries
    .map((entry) => [...linesIn(entry, 0)])
    .flatMap((lines) => linesOutside(lines, rawBlocks(lines)))
    .flatMap((line) => (line.text.includes("<<<") && !/^[ \t]*[#:] /.test(line.text) ? blankVerbatim(line.text) : []))
    .join("\n");
}

export function orgDefinitions(text: string, states: ReadonlyMap<string, boolean>): OrgDefinitions {
  const macros = new Map<string, string>();
  const abbreviations: string[] = [];
  for (const [line, key = "", value = ""] of text.matchAll(/^[ \t]*#\+(link|macro|title|author|date):(.*)/gim)) {
    const [, name = "", template = ""] = /^(\S*)\s*(.*)/.exec(value.trim()) ?? [];
    if (/link/i.test(key)) abbreviations.push(line);
    else if (/macro/i.test(key)) macros.set(name.toLowerCase(), template);
    else macros.set(key.toLowerCase(), value.trim());
  }
  const targets = Array.from(markup(text).matchAll(/<<<([^<>\s](?:[^<>\n]{0,200}[^<>\s])?)>>>/g), ([, words = ""]) =>
    escapeRegExp(words).replaceAll(/\s+/g, String.raw`\s+`),
  ).slice(0, MAX_RADIO_TARGETS);
  const anyTarget = [...new Set(targets)].sort((a, b) => b.length - a.length).join("|");
  return {
    states,
    abbreviations: abbreviations.join("\n"),
    macros,
    radio: anyTarget ? new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${anyTarget})(?![\p{L}\p{N}])`, "giu") : null,
  };
}
