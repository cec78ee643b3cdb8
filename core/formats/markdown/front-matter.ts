import { isMap, isScalar, isSeq, parseDocument } from "yaml";

export interface FrontProperty {
  readonly key: string;
  /** A list's items, or the one value. None if it is empty. */
  readonly values: readonly string[];
}

function textsOf(node: unknown, yaml: string): string[] {
  if (isScalar(node)) return String(node.value ?? "") === "" ? [] : [String(node.value)];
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
