// A fact or paragraph that one side moved to another entry. Entry by entry, that looks like a deletion and an addition,
// so the other side's version would stay behind as a second copy. Here each such block is merged by itself, put in one
// place, and taken out of the other versions.
import { groupBy } from "../../base/group-by.ts";
import { PERSONAL_TAG, type Privacy } from "../org/privacy.ts";
import { insertLines } from "../splices/insert.ts";
import { overlap } from "../text/similarity.ts";
import { appendBlock, type Block, blocksOf, removeBlock, rewriteBlock, type VersionEdit, wordingOf } from "./blocks.ts";
import { clashCopy } from "./flags.ts";
import { mergeLines } from "./lines.ts";
import { MAX_COMPARISONS, wordsIn } from "./match.ts";
import { renderParts, withTags } from "./parts.ts";
import { isPrivate, isPrivateNews } from "./privacy.ts";
import { type Entry, type MatchedEntry, otherSide, type Side, SIDES } from "./versions.ts";

/** The share of words from which a block is taken for another's edited self. */
const MIN_OVERLAP = 0.7;

/** What one side did with the base's blocks. */
interface BlockChanges {
  /** Null if the side no longer has it. */
  readonly find: (block: Block) => Block | null;
  readonly added: readonly Block[];
  readonly hasAdded: (entry: Entry, key: string) => boolean;
  /** The entries that it removed after moving most of their blocks to one other entry, as a section merge does. */
  readonly mergedInto: Map<MatchedEntry | null, Entry>;
}

/** The quote of a distilled note belongs with its `Source:` line, which says whether it is private. */
function movableBlocks(entry: Entry | null): readonly Block[] {
  return entry && /^Source: *\[\[/m.test(entry.text) ? [] : blocksOf(entry);
}

function pairByKey(
  olds: Set<Block>,
  news: Set<Block>,
  keys: readonly [old: (block: Block) => unknown, fresh: (block: Block) => unknown],
  found: Map<Block, Block>,
): void {
  const candidates = groupBy([...news].reverse(), keys[1]);
  for (const old of olds) {
    const key = keys[0](old);
    const match = key ? candidates.get(key)?.pop() : undefined;
    if (!match) continue;
    found.set(old, match);
    olds.delete(old);
    news.delete(match);
  }
}

function pairByWords(olds: Set<Block>, news: Set<Block>, found: Map<Block, Block>): void {
  if (olds.size * news.size > MAX_COMPARISONS) return;
  const words = new Map([...olds, ...news].map((block) => [block, wordsIn(wordingOf(block))]));
  const scored = [...olds].flatMap((old) =>
    [...news].map((fresh) => ({ old, fresh, score: overlap(words.get(old)!, words.get(fresh)!) })),
  );
  for (const { old, fresh, score } of scored.sort((a, b) => b.score - a.score)) {
    const isOtherFact = old.source !== null && fresh.source !== null && old.source !== fresh.source;
    // Facts are moved and reworded; a paragraph that resembles one gone from another entry is more likely new.
    const isNear = old.entry.matched === fresh.entry.matched || (old.isItem && fresh.isItem);
    if (score < MIN_OVERLAP || isOtherFact || !isNear || !olds.has(old) || !news.has(fresh)) continue;
    found.set(old, fresh);
    olds.delete(old);
    news.delete(fresh);
  }
}

function trackBlocks(matches: readonly MatchedEntry[], side: Side): BlockChanges {
  const found = new Map<Block, Block>();
  const [removed, added] = [new Set<Block>(), new Set<Block>()];
  const byText = [({ key }: Block) => key, ({ key }: Block) => key] as const;
  const byPredecessor = [({ key }: Block) => key, ({ replaced }: Block) => replaced.join(" - ")] as const;
  const bySource = [({ source }: Block) => source, ({ source }: Block) => source] as const;
  for (const { base, sides } of matches) {
    if (base?.text === sides[side]?.text) continue;
    const [olds, news] = [new Set(movableBlocks(base)), new Set(movableBlocks(sides[side]))];
    pairByKey(olds, news, byText, found);
    for (const block of olds) removed.add(block);
    for (const block of news) added.add(block);
  }
  for (const keys of [byText, byPredecessor, bySource]) pairByKey(removed, added, keys, found);
  pairByWords(removed, added, found);
  // What is left was rewritten beyond recognition if a block with no source stands in its very place.
  const place = (block: Block): string | false =>
    block.source === null && `${block.entry.matched?.serial} ${block.index}`;
  pairByKey(removed, added, [place, place], found);

  const mergedInto: BlockChanges["mergedInto"] = new Map();
  for (const matched of matches.filter(({ base, sides }) => base && !sides[side])) {
    const blocks = movableBlocks(matched.base);
    for (const [entry, moved] of groupBy(blocks, (block) => found.get(block)?.entry))
      if (entry && moved.length * 2 > blocks.length) mergedInto.set(matched, entry);
  }
  const find = (block: Block): Block | null => {
    const entry = block.entry.matched?.sides[side] ?? null;
    return (entry?.text === block.entry.text ? movableBlocks(entry)[block.index] : found.get(block)) ?? null;
  };
  const addedByKey = groupBy(added, ({ key }) => key);
  const hasAdded = (entry: Entry, key: string): boolean =>
    addedByKey.get(key)?.some((block) => block.entry === entry) ?? false;
  return { find, added: [...added], hasAdded, mergedInto };
}

class BlockMerge {
  readonly edits: VersionEdit[] = [];
  readonly copies: VersionEdit[] = [];
  private readonly changes: readonly [BlockChanges, BlockChanges];
  private readonly privacy: Privacy;
  /** Each side merged one of two entries into the other. The first side's merge stands. */
  private readonly overruled = new Set<MatchedEntry | null>();

  constructor(matches: readonly MatchedEntry[], privacy: Privacy) {
    this.privacy = privacy;
    this.changes = [trackBlocks(matches, 0), trackBlocks(matches, 1)];
    const [first, second] = this.changes;
    for (const [merged, into] of first.mergedInto) {
      if (second.mergedInto.get(into.matched)?.matched !== merged) continue;
      second.mergedInto.delete(into.matched);
      this.overruled.add(into.matched);
    }
    for (const { base, sides } of matches) {
      if (sides.some((entry) => entry?.text !== base?.text))
        for (const block of movableBlocks(base)) this.settle(block);
    }
    for (const side of SIDES) for (const block of this.changes[side].added) this.place(block, side, block.lines);
  }

  private settle(old: Block): void {
    const { privacy } = this;
    const { matched } = old.entry;
    const versions = [this.changes[0].find(old), this.changes[1].find(old)] as const;
    const mover = SIDES.find((side) => versions[side] && versions[side].entry.matched !== matched);
    // A block with a private tag makes its entry private, which the merge must still see.
    if (mover === undefined || privacy.hasPrivateTag(old.key)) return;
    const [moved, other] = [versions[mover]!, versions[otherSide(mover)]];
    if (!other) return this.settleDeleted(old, moved, mover);

    const staysPrivate = isPrivateNews(other.entry, old.entry, privacy, other.key !== old.key);
    const yields = (staysPrivate && !isPrivate(moved.entry, privacy)) || (mover === 1 && this.overruled.has(matched));
    const [kept, dropped, side] = yields ? [other, moved, otherSide(mover)] : [moved, other, mover];
    const merged = mergedLines(old, kept, dropped);
    this.edits.push(removeBlock(old), removeBlock(dropped));
    this.place(kept, side, merged ?? kept.lines);
    if (!merged) this.copies.push(conflictCopy(kept.entry, dropped, privacy));
  }

  /** A move beats a delete, unless the block only went along with its whole entry, or has become private. */
  private settleDeleted(old: Block, moved: Block, mover: Side): void {
    const { matched } = old.entry;
    const home = matched?.sides[otherSide(mover)] ?? null;
    if (!home || moved.key !== old.key) return;
    if (this.changes[mover].mergedInto.has(matched) || isPrivateNews(home, old.entry, this.privacy, false))
      this.edits.push(removeBlock(old), removeBlock(moved));
  }

  /** A block in an entry that the other side merged into another follows it there, but not out of privacy. */
  private place(block: Block, side: Side, lines: readonly string[]): void {
    const { mergedInto, hasAdded } = this.changes[otherSide(side)];
    const into = mergedInto.get(block.entry.matched);
    if (into && !isPrivate(block.entry, this.privacy)) {
      this.edits.push(removeBlock(block));
      if (!hasAdded(into, block.key)) this.edits.push(appendBlock(into, { ...block, lines }));
    } else if (lines !== block.lines) this.edits.push(rewriteBlock(block, lines));
  }
}

function mergedLines(old: Block, first: Block, second: Block): readonly string[] | null {
  if (second.key === first.key || second.key === old.key) return first.lines;
  if (first.key === old.key) return second.lines;
  const { lines, clashing } = mergeLines(old.lines, first.lines, second.lines);
  return clashing.length > 0 ? null : lines;
}

/** The version that gave way where both sides rewrote a block, as an entry after the one that has the other. */
function conflictCopy(entry: Entry, dropped: Block, privacy: Privacy): VersionEdit {
  const { doc, headline, parts } = entry;
  const copy = clashCopy({ ...parts, planning: new Map(), body: dropped.lines }, parts, dropped.lines, doc.keywords);
  const isSecret = isPrivate(entry, privacy) || isPrivate(dropped.entry, privacy);
  const text = "*".repeat(headline?.level ?? 1) + renderParts(withTags(copy, isSecret ? [PERSONAL_TAG] : []));
  return { entry, isConflict: true, ...insertLines(doc, headline?.subtreeEnd ?? doc.preambleEnd, text) };
}

export function followMovedBlocks(matches: readonly MatchedEntry[], privacy: Privacy): VersionEdit[] {
  const { edits, copies } = new BlockMerge(matches, privacy);
  // Where both go in at one place, a block must come before the next headline.
  return [...edits, ...copies];
}
