/** Replaces `start` up to `end` with `text`. Offsets are UTF-16 units in the text before any splice. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** In file order. Insertions at one place keep the order given, and come before a removal that starts there. */
export function sortSplices(splices: readonly Splice[]): Splice[] {
  return splices.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = "";
  let at = 0;
  for (const splice of sortSplices(splices)) {
    if (splice.start < at || splice.end < splice.start || splice.end > text.length) {
      throw new RangeError(`Splice ${splice.start}..${splice.end} overlaps another or leaves the text.`);
    }
    result += text.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + text.slice(at);
}

/** The same splices for the text from an offset on. */
export function splicesFrom(offset: number, splices: readonly Splice[]): Splice[] {
  return splices.map(({ start, end, text }) => ({ start: start - offset, end: end - offset, text }));
}

/** The splices that turn the result back into `text`, in file order. */
export function invertSplices(text: string, splices: readonly Splice[]): Splice[] {
  let shift = 0;
  return sortSplices(splices).map((splice) => {
    const start = splice.start + shift;
    shift += splice.text.length - (splice.end - splice.start);
    return { start, end: start + splice.text.length, text: text.slice(splice.start, splice.end) };
  });
}

/** The splices that do to `text` what `first` does and then `second`, which was made for the result of `first`. */
export function composeSplices(text: string, first: readonly Splice[], second: readonly Splice[]): Splice[] {
  const middle = applySplices(text, first);
  const inverse = new Set(invertSplices(text, first));
  const groups: { start: number; end: number; growth: number; later: Splice[] }[] = [];
  for (const splice of sortSplices([...inverse, ...second])) {
    const { start, end } = splice;
    if (start > (groups.at(-1)?.end ?? -1)) groups.push({ start, end, growth: 0, later: [] });
    const group = groups.at(-1)!;
    group.end = Math.max(group.end, end);
    if (inverse.has(splice)) group.growth += end - start - splice.text.length;
    else group.later.push(splice);
  }
  let shift = 0;
  return groups.map(({ start, end, growth, later }) => ({
    start: start - shift,
    end: end - (shift += growth),
    text: applySplices(middle.slice(start, end), splicesFrom(start, later)),
  }));
}

/** One splice of whole lines that turns one text into another; none if they are equal. */
export function spliceBetween(before: string, after: string): Splice[] {
  if (before === after) return [];
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before.charCodeAt(head) === after.charCodeAt(head)) head++;
  head = head === 0 ? 0 : before.lastIndexOf("\n", head - 1) + 1;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const startsLine = (text: string): boolean => text.length - tail === head || text.at(-1 - tail) === "\n";
  while (tail > 0 && !(startsLine(before) && startsLine(after))) tail--;
  return [{ start: head, end: before.length - tail, text: after.slice(head, after.length - tail) }];
}
