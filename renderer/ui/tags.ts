/** A tag as it is shown. One that starts with a sign of its own needs no other. */
export function tagLabel(name: string): string {
  return /^[@#]/.test(name) ? name : `#${name}`;
}
