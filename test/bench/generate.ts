// Seeded, made-up memexes of the sizes that the design names. Word frequencies follow Zipf's law, as real prose does.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { formatDrawer, stateLine } from "../../core/formats/org/format.ts";
import { inactiveStamp, isoDay } from "../../core/formats/org/timestamp.ts";
import { seededRandom } from "../support/random.ts";
import { Sandbox, type SandboxOptions } from "../support/sandbox.ts";

const FILES = { usual: 1000, large: 10_000 };
const HEADLINES_PER_FILE = 7;
const VOCABULARY = 120_000;
const COMMON = "the of and to a in is that for it with as was on be by at this from or not are but have an".split(" ");
const SYLLABLES = "b c d f g h l m n p r s t v st tr pl gr"
  .split(" ")
  .flatMap((onset) => ["a", "e", "i", "o", "u"].map((vowel) => onset + vowel));
const ENDINGS = ["", "", "n", "r", "s", "t", "ing", "ed", "tion"];

/** The word of a frequency rank, from 0. */
export function wordOfRank(rank: number): string {
  let word = "";
  for (let rest = rank; rest > 0 || word.length < 3; rest = Math.floor(rest / SYLLABLES.length)) {
    word += SYLLABLES[(rest * 37) % SYLLABLES.length] ?? "";
  }
  return COMMON[rank] ?? word + (ENDINGS[rank % ENDINGS.length] ?? "");
}

export class Prose {
  readonly random: () => number;
  private readonly vocabulary = Array.from({ length: VOCABULARY }, (_, rank) => wordOfRank(rank));

  constructor(seed: number) {
    this.random = seededRandom(seed);
  }

  words(count: number): string {
    return Array.from({ length: count }, () => this.vocabulary[Math.floor(VOCABULARY ** this.random()) - 1]).join(" ");
  }

  sentence(): string {
    const text = this.words(8 + Math.floor(this.random() * 12));
    return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
  }

  paragraph(bytes: number): string {
    let text = this.sentence();
    while (text.length < bytes) text += `\n${this.sentence()}`;
    return text;
  }

  id(): string {
    const hex = (length: number): string =>
      Array.from({ length }, () => Math.floor(this.random() * 16).toString(16)).join("");
    return [hex(8), hex(4), hex(4), hex(4), hex(12)].join("-");
  }

  /** An entry of about 1 kB. */
  entry(level: number, date: Date, todo: string | null = null): string {
    const tag = this.random() < 0.2 ? ` :${wordOfRank(30 + Math.floor(this.random() * 40))}:` : "";
    const headline = `${"*".repeat(level)} ${todo ? `${todo} ` : ""}${this.words(5)}${tag}\n`;
    const log = todo ? `:LOGBOOK:\n${stateLine(todo, null, date)}\n:END:\n` : "";
    const drawer = formatDrawer({ ID: this.id(), CREATED: inactiveStamp(date) });
    return `${headline}${drawer}${log}\n${this.paragraph(200 + this.random() * 1200)}\n\n`;
  }
}

const THINGS = [
  "the kettle",
  "the spare tyre",
  "the rye starter",
  "the loft ladder",
  "the backup disk",
  "the fig tree",
];
const CARE = ["needs checking every # weeks", "weighs about # kg", "cost # euros last time", "is # cm from the wall"];

/** A short, chatty capture in English that differs for each number. */
export function everydayNote(number: number): string {
  const care = CARE[number % CARE.length]?.replace("#", `${number + 2}`);
  return `so it turns out ${THINGS[number % THINGS.length]} ${care}, good to know`;
}

function knowledge(prose: Prose, date: Date, sections: number): string {
  const section = (): string => {
    const facts = Array.from({ length: 20 }, () => `- ${prose.sentence()}\n`).join("");
    return `* ${prose.words(2)}\n${formatDrawer({ CREATED: inactiveStamp(date) })}\n${facts}\n`;
  };
  return `#+TITLE: Notes\n\n${Array.from({ length: sections }, section).join("")}`;
}

/** Fills a folder: 1,000 files and 7 MB, or 10,000 files, 70,000 headlines and 70 MB. Or give a number of files. */
export function generateMemex(dir: string, size: keyof typeof FILES | number): void {
  const prose = new Prose(1);
  const count = typeof size === "number" ? size : FILES[size];
  const write = (file: string, text: string): void => {
    mkdirSync(dirname(join(dir, file)), { recursive: true });
    writeFileSync(join(dir, file), text);
  };
  const ids: string[] = [];
  for (let index = 0; index < count - 1; index++) {
    const date = new Date(2026, 0, 1 - Math.floor(index / 4), 9, index % 60);
    const [isLog, isProject] = [index % 4 === 0, index % 50 === 1];
    const title = isLog ? isoDay(date) : prose.words(4);
    const linked = ids[Math.floor(prose.random() * ids.length)];
    ids.push(prose.id());
    const states = [null, "DONE", "DONE", "NEXT", "TODO", "TODO", "TODO"];
    const entries = Array.from({ length: HEADLINES_PER_FILE }, (_, at) =>
      isProject ? prose.entry(at === 0 ? 1 : 2, date, states[at]) : prose.entry(1 + (isLog ? 0 : at % 2), date),
    );
    const header = `${formatDrawer({ ID: ids.at(-1), CREATED: inactiveStamp(date) })}#+TITLE: ${title}\n\n`;
    const related = linked && !isLog ? `Related: [[id:${linked}][${prose.words(3)}]]\n\n` : "";
    const name = isLog
      ? `daily/${title}`
      : `${isProject ? "projects" : "notes"}/${title.replaceAll(" ", "_")}_${index}`;
    write(`${name}.org`, header + related + entries.join(""));
  }
  write("notes/notes.org", knowledge(prose, new Date(2026, 0, 1), Math.min(100, Math.ceil(count / 40))));
}

/** A sandbox that holds a generated memex, committed and packed as an old one would be. */
export async function generatedSandbox(size: keyof typeof FILES, options: SandboxOptions = {}): Promise<Sandbox> {
  const box = await Sandbox.create(options);
  generateMemex(box.dir, size);
  box.git("add", "-A");
  box.git("-c", "gc.auto=0", "commit", "-qm", "Generate");
  box.git("-c", "pack.window=0", "gc", "--quiet");
  return box;
}
