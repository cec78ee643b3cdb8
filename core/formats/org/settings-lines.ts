// The `#+NAME:` lines that say how a file is to be read. They must be known before any headline can be.
import { linesOutside, rawBlocks } from "./blocks.ts";
import { type Line, lineFrom, nextHeadline, skipBlanks, trimBlanks } from "./lines.ts";

/** Gives the file that a `#+SETUPFILE` line names, in the scanned file or else in the setup file `from`. Null if it cannot be read. */
export type SetupReader = (name: string, from?: string) => { file: string; text: string; outside?: boolean } | null;

export interface SettingLine {
  /** In upper case. */
  readonly key: string;
  readonly value: string;
  /** It stands in a setup file. */
  readonly included: boolean;
}

const SETTING =
  /^[ \t]*#\+(TODO|SEQ_TODO|TYP_TODO|FILETAGS|TITLE|CATEGORY|ARCHIVE|PRIORITIES|PROPERTY|STARTUP|SETUPFILE):/i;

/** They count anywhere in a file, except inside a source or example block. A block ends with its entry. */
function ownLines(text: string, included: boolean): SettingLine[] {
  const start = text.startsWith("\uFEFF") ? 1 : 0;
  const [found, hashLines]: [SettingLine[], Line[]] = [[], []];
  const take = (lines: readonly Line[]): void => {
    if (!lines.some((line) => SETTING.test(line.text))) return;
    for (const line of linesOutside(lines, rawBlocks(lines))) {
      const [whole, key] = SETTING.exec(line.text) ?? [];
      if (whole && key)
        found.push({ key: key.toUpperCase(), value: trimBlanks(line.text.slice(whole.length)), included });
    }
  };
  let entryEnd = 0;
  for (let at = text.indexOf("#+"); at >= 0;) {
    if (at >= entryEnd) {
      take(hashLines.splice(0));
      entryEnd = nextHeadline(text, at);
    }
    const line = lineFrom(text, Math.max(start, text.lastIndexOf("\n", at) + 1));
    if (skipBlanks(text, line.start) === at) hashLines.push(line);
    at = text.indexOf("#+", line.end);
  }
  take(hashLines);
  return found;
}

/**
 * In order, with a setup file's lines in the place of the line that names it. Each is read once, so a loop ends.
 * A `SETUPFILE` line stays only if its file could not be read.
 */
export function settingLines(text: string, read?: SetupReader): SettingLine[] {
  const seen = new Set<string>();
  const expand = (lines: SettingLine[], from?: string): SettingLine[] =>
    lines.flatMap((line) => {
      if (line.key !== "SETUPFILE") return line.included && line.key === "TITLE" ? [] : line;
      const name = line.value.replace(/^"(.*)"$/, "$1");
      if (!name || !read) return [];
      const setup = read(name, from);
      if (!setup) return { ...line, value: name };
      if (seen.has(setup.file)) return [];
      seen.add(setup.file);
      // A file outside the folder has no say in where anything is written.
      const taken = ownLines(setup.text, true).filter(
        ({ key }) => !setup.outside || !/^(?:ARCHIVE|CATEGORY)$/.test(key),
      );
      return expand(taken, setup.file);
    });
  return expand(ownLines(text, false));
}
