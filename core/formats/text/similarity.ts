// How alike texts are, by their words.

/** In letters. With more, two words that part ways only start alike, as "train" and "trailhead" do. */
const LONGEST_ENDING = 4;

/** Whether two folded words differ only in their endings: a rough test that needs no language. */
export function isInflectionOf(a: string, b: string): boolean {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  const [shorter, longer] = [Math.min(a.length, b.length), Math.max(a.length, b.length)];
  const isEnding = shared === shorter || longer - shared <= LONGEST_ENDING;
  return a === b || (!/\d/.test(a) && shared >= Math.max(3, shorter - 2) && isEnding);
}

export function countShared(some: ReadonlySet<string>, others: ReadonlySet<string>): number {
  let count = 0;
  for (const keyword of some) if (others.has(keyword)) count++;
  return count;
}

/** The share of some terms that another text has; 1 if there are none. */
export function coverage(part: ReadonlySet<string>, whole: ReadonlySet<string>): number {
  return part.size === 0 ? 1 : countShared(part, whole) / part.size;
}

/** From 0 to 1, whichever text is the longer. */
export function overlap(some: ReadonlySet<string>, others: ReadonlySet<string>): number {
  return countShared(some, others) / (Math.sqrt(some.size * others.size) || 1);
}
