const BULLET = /^(?:[ \t]*>)*[ \t]*(?:[-+*]|\d{1,9}[.)])[ \t]+/;

/** What follows the bullet of a list item, which may stand in a quote or a callout. Null for any other line. */
export function itemText(line: string): string | null {
  const bullet = BULLET.exec(line)?.[0];
  return bullet === undefined ? null : line.slice(bullet.length).trimEnd();
}
