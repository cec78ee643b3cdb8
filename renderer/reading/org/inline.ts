// Org's objects, read from left to right as `org-element` reads them. "\r" stands for a line break that filling made.
import type { PhrasingContent } from "mdast";
import { citationAt } from "../../../core/formats/citations.ts";
import { linksIn, type NoteLink } from "../../../core/formats/links/find.ts";
import { unescapeOrg } from "../../../core/formats/org/defuse.ts";
import { fileName, kindOf } from "../file-kinds.ts";
import { textNode } from "../nodes.ts";
import type { OrgDefinitions } from "./definitions.ts";
import { commandAt, mathsAt } from "./latex.ts";

interface Scope {
  readonly definitions: OrgDefinitions;
  readonly depth: number;
  /** A link's label holds no other link. */
  readonly inLink: boolean;
}

interface Text extends Scope {
  readonly source: string;
  /** By the offset at which each starts. */
  readonly links: ReadonlyMap<number, NoteLink>;
}

/** Reads the object that starts at an offset, and says where it ends. */
type ObjectParser = (text: Text, at: number) => [PhrasingContent, number] | null;

const MAX_DEPTH = 6;
/** The bounds here and in the patterns keep a text of many unclosed objects linear. */
const MAX_EMPHASIS_LENGTH = 1000;
const MAX_FOOTNOTE_LENGTH = 5000;
const MAX_MACRO_DEPTH = 2;

/** Where an object may start. */
const OPENING = /[*/_+=~^$\\[<]|@@|\{\{\{|(?<![\p{L}\p{N}])(?:src_|[a-zA-Z][a-z+*]{1,14}:(?=\S))/gu;
const [BEFORE_EMPHASIS, AFTER_EMPHASIS] = [/[\s('"{“‘„«–—\u200B-]/, /[\s.,:!?;'")}[\\”“’»–—…\u200B-]/];
const STYLES = { "*": "strong", "/": "emphasis", _: "underline", "+": "delete" } as const;

function inner({ definitions, depth, inLink }: Scope, source: string): PhrasingContent[] {
  return objectsOf(source, { definitions, depth: depth + 1, inLink });
}

function asTyped(source: string): string {
  return unescapeOrg(source).replaceAll("\r", " ");
}

/** A parser of what a sticky pattern matches. */
function matching(pattern: RegExp, nodeOf: (match: RegExpExecArray, text: Text) => PhrasingContent): ObjectParser {
  return (text, at) => {
    pattern.lastIndex = at;
    const match = pattern.exec(text.source);
    return match && [nodeOf(match, text), at + match[0].length];
  };
}

/** Unlike Emacs, this does not end emphasis inside a formula or a link's brackets. */
const emphasis: ObjectParser = (text, at) => {
  const { source, links } = text;
  const mark = source.charAt(at);
  if (!BEFORE_EMPHASIS.test(source[at - 1] ?? " ") || /[\s\u200B]/.test(source[at + 1] ?? " ")) return null;
  const style = mark in STYLES ? STYLES[mark as keyof typeof STYLES] : null;
  for (let end = at + 1; end < Math.min(source.length, at + MAX_EMPHASIS_LENGTH); end++) {
    const char = source[end];
    if (char === mark && end > at + 1 && /\S/.test(source[end - 1]!) && AFTER_EMPHASIS.test(source[end + 1] ?? " ")) {
      const content = source.slice(at + 1, end);
      const node = style
        ? { type: style, children: inner(text, content) }
        : { type: "inlineCode" as const, value: asTyped(content) };
      return [node, end + 1];
    }
    if (style && char === "[") end = (links.get(end)?.end ?? end + 1) - 1;
    else if (style && (char === "$" || char === "\\")) end = (mathsAt(source, end)?.[1] ?? end + 1) - 1;
  }
  return null;
};

const link: ObjectParser = (text, at) => {
  const found = text.links.get(at);
  if (!found) return null;
  const { syntax, label, end } = found;
  const url = unescapeOrg(found.target);
  if (label === null && kindOf(url) === "picture") return [{ type: "image", url, alt: fileName(url) }, end];
  const name =
    syntax !== "bracket" ? url : url.startsWith("id:") ? "link" : url.replace(/^(?:file:|attachment:|roam:|\*)/, "");
  const children = label === null ? [textNode(name)] : inner({ ...text, inLink: true }, label);
  const isPicture = label !== null && /^(?:file:|attachment:|\.\.?\/)/.test(label) && kindOf(label) === "picture";
  return [
    { type: "link", url, children: isPicture ? [{ type: "image", url: label, alt: fileName(label) }] : children },
    end,
  ];
};

const citation: ObjectParser = ({ source, inLink }, at) => {
  const found = inLink ? null : citationAt(source, at);
  return found && [{ type: "citation", cited: found.cited, narrative: found.narrative }, at + found.length];
};

const FOOTNOTE = /\[fn:(?:([\p{L}\p{N}_-]{1,100})\]|([\p{L}\p{N}_-]{0,100}):)/uy;

const footnote: ObjectParser = (text, at) => {
  FOOTNOTE.lastIndex = at;
  const [opening, label, name] = FOOTNOTE.exec(text.source) ?? [];
  if (!opening || text.inLink) return null;
  const start = at + opening.length;
  if (label) return [{ type: "footnoteReference", identifier: label, label }, start];
  let depth = 1;
  for (const { 0: bracket, index } of text.source.slice(start, start + MAX_FOOTNOTE_LENGTH).matchAll(/[[\]]/g)) {
    depth += bracket === "[" ? 1 : -1;
    if (depth > 0) continue;
    const children = inner(text, text.source.slice(start, start + index).trim());
    return [{ type: "inlineFootnote", identifier: name || null, children }, start + index + 1];
  }
  return null;
};

/** Only with braces, or as a power in digits: `snake_case` is a name far more often than it has a subscript. */
const script = matching(
  /(?<=\S)(?:([_^])\{((?:[^{}]|\{[^{}]{0,100}\}){1,200})\}|\^([+-]?\d{1,4})(?![\p{L}\p{N}]))/uy,
  ([, mark, content, digits = ""], text) => ({
    type: mark === "_" ? "subscript" : "superscript",
    children: inner(text, content ?? digits),
  }),
);

/** One that runs Lisp, or that is defined in another file, shows its arguments. */
const macro = matching(/\{\{\{([a-zA-Z][\w-]{0,100})(?:\(([^]{0,2000}?)\))?\}\}\}/y, ([, name = "", list], text) => {
  const values = list?.split(/(?<!\\),/).map((value) => value.replaceAll("\\,", ",")) ?? [];
  const template = text.definitions.macros.get(name.toLowerCase());
  const expansion =
    template === undefined || template.startsWith("(eval") || text.depth > MAX_MACRO_DEPTH
      ? values.join(",") || name
      : template.replaceAll(/\$(\d)/g, (_, place: string) => values[Number(place) - 1] ?? "");
  // It may give a whole line for export, such as `#+html: <hr>`.
  if (expansion.startsWith("#+")) return { type: "hidden" };
  const isPlain = text.depth >= MAX_MACRO_DEPTH || expansion.split("{{{").length > 5;
  return { type: "group", children: isPlain ? [textNode(asTyped(expansion))] : inner(text, expansion) };
});

const maths: ObjectParser = ({ source }, at) => mathsAt(source, at);
const command: ObjectParser = ({ source }, at) => commandAt(source, at);
const lineBreak = matching(/(?<!\\)\\\\[ \t]*(?:[\r\n]|$)/y, () => ({ type: "break" }));
const cookie = matching(/\[(\d*(?:%|\/\d*))\]/y, ([, value = ""]) => ({ type: "cookie", value }));
const timestamp = matching(
  /[<[]\d{4}-\d\d-\d\d(?: [^<>[\]\n]{0,60})?[>\]](?:--[<[]\d{4}-[^<>[\]\n]{5,60}[>\]])?/y,
  ([value]) => ({
    type: "timestamp",
    value,
  }),
);
const radioTarget = matching(/<<<([^<>\n]{1,200})>>>/y, ([, words = ""]) => textNode(asTyped(words)));
const target = matching(/<<[^<>\s](?:[^<>\n]{0,200}[^<>\s])?>>/y, () => ({ type: "hidden" }));
const snippet = matching(/@@[a-zA-Z\d-]{1,30}:[^]{0,2000}?@@/y, () => ({ type: "hidden" }));
const inlineSource = matching(
  /src_[^\s[{]{1,40}(?:\[[^\]\n]{0,300}\])?\{((?:[^{}]|\{[^{}]{0,300}\}){0,1000})\}/y,
  ([, code = ""]) => ({ type: "inlineCode", value: asTyped(code) }),
);

/** By the character that opens them. Any other is a letter. */
const PARSERS: Readonly<Record<string, readonly ObjectParser[]>> = {
  "*": [emphasis],
  "/": [emphasis],
  "+": [emphasis],
  "=": [emphasis],
  "~": [emphasis],
  _: [script, emphasis],
  "^": [script],
  $: [maths],
  "\\": [lineBreak, maths, citation, command],
  "[": [citation, link, footnote, cookie, timestamp],
  "<": [radioTarget, target, timestamp, link],
  "@": [snippet],
  "{": [macro],
};
const AFTER_LETTER = [inlineSource, citation, link];

function linksOf(source: string, { definitions, inLink }: Scope): Map<number, NoteLink> {
  if (inLink || !/\[\[|[a-z]:\S/i.test(source)) return new Map();
  const links = linksIn(`${source.replaceAll("\r", "\n")}\n\n${definitions.abbreviations}`, "note.org");
  return new Map(
    links.flatMap((each) => (each.syntax === "path" || each.end > source.length ? [] : [[each.start, each]])),
  );
}

function plain(source: string, { definitions, inLink }: Scope): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  let at = 0;
  for (const { 0: words, index } of definitions.radio && !inLink ? source.matchAll(definitions.radio) : []) {
    const url = words.replaceAll(/\s+/g, " ");
    nodes.push(textNode(asTyped(source.slice(at, index))), { type: "link", url, children: [textNode(url)] });
    at = index + words.length;
  }
  const rest = asTyped(source.slice(at));
  return rest ? [...nodes, textNode(rest)] : nodes;
}

function objectsOf(source: string, scope: Scope): PhrasingContent[] {
  const text = { ...scope, source, links: linksOf(source, scope) };
  const nodes: PhrasingContent[] = [];
  let taken = 0;
  for (const { index } of scope.depth < MAX_DEPTH ? source.matchAll(OPENING) : []) {
    if (index < taken) continue;
    for (const parse of PARSERS[source.charAt(index)] ?? AFTER_LETTER) {
      const found = parse(text, index);
      if (!found) continue;
      nodes.push(...plain(source.slice(taken, index), scope), found[0]);
      taken = found[1];
      break;
    }
  }
  return [...nodes, ...plain(source.slice(taken), scope)];
}

export function orgInline(source: string, definitions: OrgDefinitions): PhrasingContent[] {
  return objectsOf(source, { definitions, depth: 0, inLink: false });
}
