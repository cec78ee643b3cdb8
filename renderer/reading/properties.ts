// What a note says of itself: a Markdown file's front matter, and an Org file's author, date, aliases and sources.
import type { PhrasingContent } from "mdast";
import { frontProperties } from "../../core/formats/markdown/front-matter.ts";
import type { NoteDocument } from "./document.ts";
import { markdownInline } from "./markdown/blocks.ts";
import { textNode } from "./nodes.ts";
import { keywordValues } from "./org/definitions.ts";

export interface Property {
  readonly name: string;
  readonly values: readonly (readonly PhrasingContent[])[];
}

const MAX_ADDRESS_LENGTH = 48;
/** The title and the tags stand above the note already, and the others are for a program. */
const UNSHOWN = /^(?:title|tags?|cssclass(?:es)?)$/i;

function markdownValue(value: string): PhrasingContent[] {
  if (/^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?$/.test(value)) return [{ type: "timestamp", value }];
  if (/^(?:true|false)$/.test(value)) return [textNode(value === "true" ? "Yes" : "No")];
  if (/^https?:\/\/\S+$/.test(value)) {
    const address = value.replace(/^https?:\/\/(?:www\.)?/, "");
    const words = address.length > MAX_ADDRESS_LENGTH ? `${address.slice(0, MAX_ADDRESS_LENGTH)}…` : address;
    return [{ type: "link", url: value, children: [textNode(words)] }];
  }
  // A value is plain text, unless it has a link.
  return /\[\[|\]\(|https?:\/\//.test(value) ? markdownInline(value) : [textNode(value)];
}

function orgProperties(note: NoteDocument): Property[] {
  const [top = ""] = note.text.slice(0, 5000).split(/^(?:\*+ |[ \t]*#\+begin_)/im, 1);
  const listed = (name: string): string[] => {
    const line = new RegExp(`^[ \\t]*:${name}:(.*)`, "im").exec(top)?.[1] ?? "";
    return Array.from(line.matchAll(/"((?:[^"\\]|\\.)*)"|\S+/g), ([word, quoted]) => quoted ?? word);
  };
  const inline = (value: string): PhrasingContent[] => {
    const [block] = note.parse(`\u200B\u200B${value}`);
    return block?.type === "paragraph" ? block.children : [];
  };
  return Object.entries({
    subtitle: keywordValues(top, "subtitle"),
    author: keywordValues(top, "author"),
    date: keywordValues(top, "date"),
    aliases: listed("ROAM_ALIASES"),
    sources: listed("ROAM_REFS").map((source) => source.replace(/^@(.*)/, "[cite/t:@$1]")),
  }).map(([name, values]) => ({ name, values: values.filter(Boolean).map(inline) }));
}

/** Without those that have no value, of which a template leaves many. */
export function propertiesOf(note: NoteDocument): Property[] {
  const all =
    note.format === "org"
      ? orgProperties(note)
      : frontProperties(note.matter).map(({ key, values }) => ({ name: key, values: values.map(markdownValue) }));
  return all.filter(({ name, values }) => values.length > 0 && !UNSHOWN.test(name));
}
