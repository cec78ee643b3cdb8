/** A base and two sides. */
export type Versions = readonly [base: string, ours: string, theirs: string];

/** `side` is empty for the base. */
type Shape = (count: number, side: "" | "A" | "B") => string;

function repeat(count: number, piece: (at: number) => string): string {
  return Array.from({ length: count }, (_, at) => piece(at)).join("");
}

function logbook(count: number, side: string): string {
  const notes = (by: string): string => repeat(count, (at) => `- Note ${by}${at} [2026-01-01 Thu 09:00]\n`);
  return `* a\n:LOGBOOK:\n${side && notes(side)}${notes("")}:END:\n`;
}

const SHAPES: Record<string, Shape> = {
  "every line rewritten": (count, side) => `* a\n${repeat(count, (at) => `line ${at} ${side}\n`)}`,
  "lines rewritten in turns": (count, side) =>
    `* a\n${repeat(count, (at) => ("AB"[at % 2] === side ? `same\nnew ${at}\n` : `line ${at}\n`))}`,
  "a long logbook": logbook,
  "many properties": (count, side) => `* a\n:PROPERTIES:\n${repeat(count, (at) => `:K${at}: ${side}\n`)}:END:\n`,
  "many tags": (count, side) => `* a :${repeat(count, (at) => `t${at}${side}:`)}\n`,
  "many keywords": (count, side) =>
    `#+TODO: ${repeat(count, (at) => `K${at} `)}\n${repeat(count, (at) => `* h${at}\n${side}\n`)}`,
  "every entry clashing": (count, side) => repeat(count, (at) => `* h${at}\nbody ${side}\n`),
  "every entry renamed": (count, side) => `* p${side}\n${repeat(count, (at) => `** h${at} ${side}\nbody\n`)}`,
  "one title throughout": (count, side) => repeat(count, (at) => `* h\nbody ${at} ${side}\n`),
  "the order reversed": (count, side) => repeat(count, (at) => `* h${side === "A" ? count - at : at}\n`) + side,
  "every entry added twice": (count, side) => side && repeat(count, (at) => `* h${at}\n${side}\n`),
  "a long entry added beside its opening": (count, side) =>
    side && `* h\n${repeat(side === "A" ? Math.min(count / 20, 999) : count, (at) => `line ${at}\n`)}`,
  "parents and children swapped": (count, side) =>
    repeat(
      count / 2,
      (at) => ({ "": `* a${at}\n* b${at}\n`, A: `* a${at}\n** b${at}\n`, B: `* b${at}\n** a${at}\n` })[side],
    ),
  "a section merged while filed into": (count, side) => {
    const facts = (name: string): string => repeat(count, (at) => `- fact ${name}${at}\n`);
    return side === "A" ? `* b\n${facts("o")}` : `* a\n${facts("o")}${side && facts(side)}* b\n`;
  },
  "made private while rewritten elsewhere": (count, side) => {
    const facts = (name: string): string => repeat(count, (at) => `- fact ${name}${at} ${name}${at}x\n`);
    return side === "A" ? `* a\n* b\n${facts(side)}` : `* a${side && " :@personal:"}\n${facts("o")}* b\n`;
  },
  "every task replaced while finished": (count, side) =>
    repeat(count, (at) => `* ${side === "B" ? "DONE" : "TODO"} ${side === "A" ? "new" : "old"}${at}\n`),
  "made private while edited": (count, side) =>
    repeat(count, (at) => `* h${at}${{ "": "", A: " :@personal:", B: "\nmore" }[side]}\n`),
};

/** By name, files in which both sides changed about `count` things. */
export function hardMerges(count: number): Map<string, Versions> {
  return new Map(
    Object.entries(SHAPES).map(([name, shape]) => [name, [shape(count, ""), shape(count, "A"), shape(count, "B")]]),
  );
}
