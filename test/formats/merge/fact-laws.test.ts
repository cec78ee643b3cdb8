// Both sides move, reword, remove and add facts, and merge, rename and tag sections.
import { expect, it } from "vitest";
import { mergeOrgFiles } from "../../../core/formats/merge/org.ts";
import { DEFAULT_KEYWORDS as keywords } from "../../../core/formats/org/keywords.ts";
import { Privacy } from "../../../core/formats/org/privacy.ts";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import { seededRandom } from "../../support/random.ts";

interface Section {
  file: string;
  title: string;
  created: string;
  isPrivate: boolean;
  facts: { name: string; edits: string }[];
}

const FILES = ["a.org", "b.org"];

function render(sections: Section[]) {
  const text = ({ title, created, isPrivate, facts }: Section) => {
    const source = (name: string) => (/[02468]x/.test(name) ? ` [[id:${name.toUpperCase()}][source]]` : "");
    const items = facts.map(({ name, edits }) => `- ${name} is ${name}y of ${name}z${edits}${source(name)}\n`);
    return `* ${title}${isPrivate ? " :@personal:" : ""}\n${created}\n${items.join("")}\n`;
  };
  return new Map(
    FILES.map((file) => [file, sections.flatMap((each) => (each.file === file ? text(each) : [])).join("")]),
  );
}

function change(start: Section[], side: string, random: () => number) {
  const sections = structuredClone(start);
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]!;
  for (let step = Math.ceil(random() * 4); step > 0; step--) {
    const [from, to] = [pick(sections), pick(sections)];
    const at = Math.floor(random() * from.facts.length);
    // No command takes a fact out of privacy.
    const mayMove = from !== to && (!from.isPrivate || to.isPrivate);
    pick([
      () => from.facts.push({ name: `f${side}${step}x`, edits: "" }),
      () => from.facts.splice(at, 1),
      () => from.facts[at] && (from.facts[at].edits += ` e${side}${step}x`),
      () => mayMove && to.facts.push(...from.facts.splice(at, 1)),
      () => mayMove && to.facts.push(...sections.splice(sections.indexOf(from), 1)[0]!.facts),
      () => (from.title = `Name${side}${step}`),
      () => (from.isPrivate = true),
    ])();
  }
  return sections;
}

function wordsIn(files: Map<string, string>, wanted: (isPrivate: boolean, isCopy: boolean) => boolean = () => true) {
  const privacy = new Privacy([]);
  return [...files.values()].flatMap((text) => {
    const doc = scanOrg(text);
    const entries = doc.headlines.filter((each) => wanted(privacy.covers(doc, each), each.tags.includes("conflict")));
    return entries.flatMap(({ start, end }) => text.slice(start, end).match(/\b[fe][a-z]\d+x\b/g) ?? []);
  });
}

function law(check: (...versions: Map<string, string>[]) => string[]) {
  for (let seed = 1; seed <= 200; seed++) {
    const random = seededRandom(seed);
    const start = [1, 2, 3, 4].map((at) => ({
      file: FILES[Number(at > 3)]!,
      title: `Section${at}`,
      created: at % 2 ? `:PROPERTIES:\n:CREATED:  [2026-04-13 Mon 10:0${at}]\n:END:\n` : "",
      isPrivate: random() < 0.1,
      facts: Array.from({ length: at }, (_, each) => ({ name: `fo${at}${each}x`, edits: "" })),
    }));
    const versions = [start, change(start, "a", random), change(start, "b", random)].map(render);
    versions.push(mergeOrgFiles(versions[0]!, versions[1]!, versions[2]!, { keywords }).files);
    const shown = versions
      .map((files) => [...files.values()].join("~\n").replaceAll(/^(?::.*)?\n/gm, ""))
      .join("=====\n");
    expect(check(...versions), `seed ${seed}\n${shown}`).toEqual([]);
  }
}

it("loses no fact that either side wrote, or that both kept", () => {
  law((...versions) => {
    const [old, a, b, found] = versions.map((files) => wordsIn(files));
    const due = [...a!, ...b!].filter((word) => !old!.includes(word) || (a!.includes(word) && b!.includes(word)));
    return due.filter((word) => !found!.includes(word));
  });
});

it("has each fact once, but for conflict copies", () => {
  law((...versions) => wordsIn(versions[3]!, (_, isCopy) => !isCopy).filter((word, at, all) => all.indexOf(word) < at));
});

it("has no fact in public that either side has in private", () => {
  law((_, ours, theirs, merged) => {
    const secrets = [ours!, theirs!].flatMap((files) => wordsIn(files, (isPrivate) => isPrivate));
    return wordsIn(merged!, (isPrivate) => !isPrivate).filter((word) => secrets.includes(word));
  });
});
