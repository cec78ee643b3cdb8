import type { Keywords } from "../../formats/org/keywords.ts";
import { PERSONAL_TAG, type Privacy } from "../../formats/org/privacy.ts";
import { TAG_CHARACTERS } from "../../formats/org/scan-headline.ts";
import { activeStamp } from "../../formats/org/timestamp.ts";
import type { CaptureKind } from "../capture-log.ts";
import type { DateReader } from "./dates.ts";

/** What a capture's text means. The popup shows it as chips. */
export interface Understood {
  kind: CaptureKind;
  todo: string | null;
  title: string;
  body: string;
  tags: string[];
  private: boolean;
  /** Org timestamps. */
  deadline: string | null;
  scheduled: string | null;
  project: string | null;
  /** Markers such as `due:someday` that named no date, and so stay in the text. */
  unread: string[];
}

export interface SyntaxContext {
  readonly keywords: Keywords;
  readonly privacy: Privacy;
  readonly now: Date;
}

/** A first line longer than this would make an unusable headline, so it goes in the body under its opening words. */
const LONGEST_TITLE = 1000;
const OPENING = 80;

// A tag starts with a letter, so "#123" stays text; so does a colour such as "#ff0000".
const TAG_WORD = new RegExp(`^#(?![\\da-f]*\\d[\\da-f]*$)([\\p{L}@][${TAG_CHARACTERS}-]{0,63})[.,;!?]?$`, "iu");
const DATE_MARKER = /(?<!\S)(due|on):[ \t]?(?=\S)/gi;
const PROJECT_MARKER = /(?<!\S)\+(?:"([^"\n]{1,200})"|(\p{L}[\p{L}\p{M}\p{N}_-]{0,199}))(?!\S)/u;
const CODE = /```[^]*?(?:```|$)|`[^`\n]{1,500}`/g;

function tagOf(word: string): string | undefined {
  return word.toLowerCase() === PERSONAL_TAG ? PERSONAL_TAG : TAG_WORD.exec(word)?.[1]?.replaceAll("-", "_");
}

/** Tags at the end of a line are only tags. One inside a sentence is also a word of it, and stays. */
function withoutTrailingTags(line: string): string {
  const parts = line.trimEnd().split(/([ \t]+)/);
  let kept = parts.length;
  while (kept > 0 && tagOf(parts[kept - 1] ?? "")) kept -= 2;
  return kept === parts.length ? line : parts.slice(0, Math.max(kept, 0)).join("");
}

function cut(text: string, start: number, end: number): string {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  return /(?:^|\n)$/.test(before) ? before + after.replace(/^[ \t]+/, "") : before.slice(0, -1) + after;
}

function takeDates(text: string, read: DateReader, now: Date, understood: Understood): string {
  const taken: { start: number; end: number }[] = [];
  for (const marker of text.matchAll(DATE_MARKER)) {
    const field = marker[1]?.toLowerCase() === "due" ? "deadline" : "scheduled";
    if (understood[field] || understood.unread.length >= 5 || marker.index < (taken.at(-1)?.end ?? 0)) continue;
    const from = marker.index + marker[0].length;
    const phrase = text.slice(from, from + 60).split("\n")[0] ?? "";
    const found = read(phrase, now);
    if (found) {
      understood[field] = activeStamp(found.date, found.hasTime);
      taken.push({ start: marker.index, end: from + found.length });
    } else if (!/\s$/.test(marker[0])) understood.unread.push(marker[0] + (phrase.split(/\s/)[0] ?? ""));
  }
  return taken.reduceRight((rest, { start, end }) => cut(rest, start, end), text);
}

function splitTitle(text: string): { title: string; body: string } {
  const whole = text.trim();
  const [first = ""] = whole.split("\n", 1);
  if (first.length <= LONGEST_TITLE) return { title: first.trimEnd(), body: whole.slice(first.length + 1) };
  const opening = first.slice(0, OPENING).replace(/\s\S*$|\p{Cs}$/u, "");
  return { title: `${opening.trimEnd()}…`, body: whole };
}

/** Reads a capture's keyword, tags, dates and project. Whatever is not understood stays in the text. */
export async function understand(input: string, chosen: CaptureKind, context: SyntaxContext): Promise<Understood> {
  const { keywords, privacy, now } = context;
  let text = input.replaceAll(/\r\n?/g, "\n").trim();
  const typed = chosen === "journal" ? undefined : /^(TODO|NEXT):?\s+(?=\S)/.exec(text);
  if (typed) text = text.slice(typed[0].length);
  const kind = typed ? "task" : chosen;
  const todo =
    kind === "task" ? (keywords.open.find((word) => word === (typed?.[1] ?? "TODO")) ?? keywords.open[0]) : null;
  const tags = new Set((text.replaceAll(CODE, " ").match(/(?<!\S)#\S+/g) ?? []).flatMap((word) => tagOf(word) ?? []));
  const isPrivate = privacy.hasPrivateTag(input);
  if (isPrivate && !privacy.hasPrivateTag(`:${[...tags].join(":")}:`)) tags.add(PERSONAL_TAG);
  const understood: Understood = {
    kind,
    todo: todo ?? null,
    title: "",
    body: "",
    tags: [...tags].slice(0, 30),
    private: isPrivate,
    deadline: null,
    scheduled: null,
    project: null,
    unread: [],
  };

  const asTyped = text;
  if (kind === "task") {
    // The date library takes longer to load than the rest of a capture takes to run.
    if (text.search(DATE_MARKER) >= 0) text = takeDates(text, (await import("./dates.ts")).readDate, now, understood);
    const project = PROJECT_MARKER.exec(text);
    if (project) {
      understood.project = project[1]?.trim() || project[2]?.replaceAll("_", " ") || null;
      text = cut(text, project.index, project.index + project[0].length);
    }
  }
  if (tags.size <= understood.tags.length && !text.includes("```")) {
    const lines = text.split("\n");
    for (const end of new Set([0, lines.length - 1])) lines[end] = withoutTrailingTags(lines[end] ?? "");
    text = lines.join("\n");
  }
  return { ...understood, ...splitTitle(text.trim() ? text : asTyped) };
}
