import type { Headline, OrgDocument, PropertyDrawer, Span } from "./document.ts";
import { DEFAULT_KEYWORDS, type Keywords, parseKeywords } from "./keywords.ts";
import { lineFrom, linesIn } from "./lines.ts";
import { scanHeadline } from "./scan-headline.ts";
import { scanDrawer, scanPlanning } from "./scan-meta.ts";
import { settingLines, type SetupReader } from "./settings-lines.ts";

type Growing = { -readonly [Key in keyof Headline]: Key extends "children" ? Headline[] : Headline[Key] };

const [STAR, SPACE] = [42, 32];

/** Where the last headline that starts before an offset does; else 0. */
export function previousHeadline(text: string, before: number): number {
  let newline = before < 2 ? -1 : text.lastIndexOf("\n*", before - 2);
  while (newline > 0 && !isHeadline(text, newline + 1)) newline = text.lastIndexOf("\n*", newline - 1);
  return newline > 0 ? newline + 1 : 0;
}

function isHeadline(text: string, lineStart: number): boolean {
  let after = lineStart;
  while (text.charCodeAt(after) === STAR) after++;
  return after > lineStart && text.charCodeAt(after) === SPACE;
}

function headlinePlaces(text: string, { start, end }: Span): { start: number; line: number }[] {
  const places: { start: number; line: number }[] = [];
  for (let at = start, line = 1; at < end; line++) {
    if (isHeadline(text, at)) places.push({ start: at, line });
    at = text.indexOf("\n", at) + 1 || end;
  }
  return places;
}

/** Only comment lines may stand above a file's own drawer. */
function fileDrawer(text: string, start: number): PropertyDrawer | null {
  for (const line of linesIn(text, start)) {
    if (!/^[ \t]*#(?: |$)/.test(line.text)) return scanDrawer(text, line.start);
  }
  return null;
}

function logIntoDrawer(properties: readonly string[], startups: readonly string[]): string | null {
  const named = properties.flatMap((line) => /^LOG_INTO_DRAWER[ \t]+(.+)/i.exec(line)?.[1] ?? []).at(-1);
  const option = startups.flatMap((line) => line.match(/\b(?:no)?logdrawer\b/gi) ?? []).at(-1);
  return named ?? (option?.toLowerCase() === "nologdrawer" ? "nil" : null);
}

/** Reads an Org file's outline as Emacs does. Any text is accepted, in time linear in its length. */
export function scanOrg(text: string, defaults: Keywords = DEFAULT_KEYWORDS, setup?: SetupReader): OrgDocument {
  return scanPart(text, defaults, { start: 0, end: text.length }, setup);
}

/**
 * Reads a file's settings, and only the headlines that start in a part of it, which itself starts a line. Their line
 * numbers, parents and ends are those of the part alone. It spares a small edit the scan of a large file.
 */
export function scanPart(text: string, defaults: Keywords, part: Span, setup?: SetupReader): OrgDocument {
  const start = text.startsWith("\uFEFF") ? 1 : 0;
  const settings = settingLines(text, setup);
  const values = (...keys: string[]): string[] =>
    keys.flatMap((wanted) => settings.flatMap(({ key, value }) => (key === wanted ? value : [])));
  const places = headlinePlaces(text, { start: Math.max(start, part.start), end: Math.min(text.length, part.end) });
  const declared = values("TYP_TODO", "TODO", "SEQ_TODO");
  // An edited text is read again with its document's keywords, and without its setup files.
  const inherited = setup
    ? settings.flatMap(({ key, value, included }) => (included && key.endsWith("TODO") ? value : []))
    : (defaults.included ?? []);
  const keywords =
    declared.length > 0
      ? {
          ...parseKeywords(setup ? declared : [...inherited, ...declared]),
          ...(inherited.length > 0 && { included: inherited }),
        }
      : defaults;
  const [known, finished] = [new Set(keywords.all.filter(Boolean)), new Set(keywords.done)];

  const open: Growing[] = [];
  const topLevel: Headline[] = [];
  const headlines = places.map((place, index): Headline => {
    const line = lineFrom(text, place.start);
    const parts = scanHeadline(line.text, known);
    const planning = scanPlanning(text, line.end);
    const drawer = scanDrawer(text, planning?.end ?? line.end);
    for (let above = open.at(-1); above && above.level >= parts.level; above = open.at(-1)) {
      above.subtreeEnd = place.start;
      open.pop();
    }
    const parent = open.at(-1) ?? null;
    const siblings = parent?.children ?? topLevel;
    const headline: Growing = {
      start: place.start,
      end: places[index + 1]?.start ?? text.length,
      line: place.line,
      level: parts.level,
      todo: parts.todo,
      done: parts.todo !== null && finished.has(parts.todo),
      priority: parts.priority,
      commented: parts.commented,
      title: parts.title,
      tags: parts.tags,
      todoStart: place.start + parts.todoStart,
      titleStart: place.start + parts.titleStart,
      lineEnd: line.end,
      planning,
      drawer,
      metaEnd: drawer?.end ?? planning?.end ?? line.end,
      subtreeEnd: text.length,
      parent,
      children: [],
      siblings,
    };
    siblings.push(headline);
    open.push(headline);
    return headline;
  });

  return {
    text,
    eol: text.charCodeAt(text.indexOf("\n") - 1) === 13 ? "\r\n" : "\n",
    start,
    keywords,
    declaresKeywords: declared.length > 0,
    filetags: values("FILETAGS").flatMap((value) => value.match(/[^ \t:]+/g) ?? []),
    unreadSetups: values("SETUPFILE"),
    title: values("TITLE").join(" ") || null,
    category: values("CATEGORY").at(-1) ?? null,
    archive: values("ARCHIVE")[0] ?? null,
    priorities: values("PRIORITIES")[0] ?? null,
    logIntoDrawer: logIntoDrawer(values("PROPERTY"), values("STARTUP")),
    drawer: fileDrawer(text, start),
    preambleEnd: places[0]?.start ?? text.length,
    headlines,
  };
}
