import { isMap, isScalar, isSeq, parseDocument, visit } from "yaml";
import type { Splice } from "../splices/splice.ts";
import { frontMatter } from "./lines.ts";

export interface FrontProperty {
  readonly key: string;
  /** A list's items, or the one value. None if it is empty. */
  readonly values: readonly string[];
}

function textsOf(node: unknown, yaml: string): string[] {
  if (isScalar(node)) return typeof node.value === "string" && node.value !== "" ? [node.value] : [];
  if (isMap(node))
    return node.items.flatMap(({ key, value }) => textsOf(value, yaml).map((text) => `${String(key)}: ${text}`));
  if (!isSeq(node)) return [];
  // To YAML a wiki link with no quotes around it is a list in a list.
  const typed = node.flow && node.range ? yaml.slice(node.range[0], node.range[1]) : "";
  return /^\[\[[^[\]]+\]\]$/.test(typed) ? [typed] : node.items.flatMap((item) => textsOf(item, yaml));
}

/** In their order. Front matter that is not valid YAML gives what can be read of it. */
export function frontProperties(yaml: string): FrontProperty[] {
  // The failsafe schema reads every value as the text that was typed.
  const { contents } = yaml ? parseDocument(yaml, { schema: "failsafe", uniqueKeys: false }) : { contents: null };
  const pairs = isMap(contents) ? contents.items : [];
  return pairs.map(({ key, value }) => ({ key: String(key), values: textsOf(value, yaml) }));
}

/** The values of the first property that has one of some keys, in any letter case. */
export function valuesOf(properties: readonly FrontProperty[], ...keys: string[]): string[] {
  return [...(properties.find(({ key }) => keys.includes(key.toLowerCase()))?.values ?? [])];
}

export function frontValues(yaml: string): (...keys: string[]) => string[] {
  const properties = frontProperties(yaml);
  return (...keys) => valuesOf(properties, ...keys);
}

/** A splice inside a quoted property must not end the quotes. Anywhere else in a file it stays as it is. */
export function quotedAsAround(text: string, splice: Splice): Splice {
  const { yaml, length } = frontMatter(text);
  if (splice.start >= length || !/["'\\]/.test(splice.text)) return splice;
  const at = splice.start - text.indexOf("\n") - 1;
  let words = splice.text;
  visit(parseDocument(yaml, { schema: "failsafe", uniqueKeys: false }), {
    Scalar(_, { type, range }) {
      if (!range || at <= range[0] || at >= range[1]) return;
      if (type === "QUOTE_SINGLE") words = words.replaceAll("'", "''");
      if (type === "QUOTE_DOUBLE") words = words.replaceAll(/["\\]/g, "\\$&");
    },
  });
  return { ...splice, text: words };
}
