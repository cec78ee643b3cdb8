// Regular expressions from the strings of a language's row. Each is compiled once, when it is first needed.

/** Only for keys that come from the rows, of which there are few. */
export function cached<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}

/** A row's string as the source of a regular expression that captures nothing. */
export const sourceOf = cached(
  (written: string) => `(?:${written.replaceAll(/\s*\n\s*/g, "|").replaceAll(/(?<!\\)\((?!\?)/g, "(?:")})`,
);

export const regExpOf = cached((source: string) => new RegExp(source));
