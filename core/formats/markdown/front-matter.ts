import { isMap, isScalar, isSeq, parseDocument } from "yaml";

/** Gives a key's values as text. Front matter that is not valid YAML gives what can be read of it. */
export function frontValues(yaml: string): (...keys: string[]) => string[] {
  // The failsafe schema reads every value as the text that was typed.
  const { contents } = yaml ? parseDocument(yaml, { schema: "failsafe", uniqueKeys: false }) : { contents: null };
  const pairs = isMap(contents) ? contents.items : [];
  return (...keys) => {
    const value: unknown = pairs.find(({ key }) => keys.includes(String(key).toLowerCase()))?.value;
    return (isSeq(value) ? value.items : [value]).flatMap((item) => (isScalar(item) ? String(item.value) : []));
  };
}
