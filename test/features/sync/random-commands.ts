// One of the commands that remove, move or reword something, aimed at a random place.
import { isProblem } from "../../../core/base/problem.ts";
import { readFacts } from "../../../core/notes/facts.ts";
import { readSections } from "../../../core/notes/knowledge.ts";
import type { Sandbox } from "../../support/sandbox.ts";

export async function runRandomCommand(box: Sandbox, files: string[], random: () => number, words: () => string) {
  const any = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
  const { vault, settings } = box.memex;
  const { knowledge } = settings.layout;
  const { doc } = vault.org(knowledge);
  const entry = (isTask: boolean) =>
    any(
      files.flatMap((file) =>
        vault.org(file).doc.headlines.flatMap(({ todo, line }) => (todo || !isTask ? `${file}:${line}` : [])),
      ),
    ) ?? "none";
  const fact = () => `${knowledge}:${doc.text.slice(0, any(readFacts(doc))?.start).split("\n").length}`;
  const section = () => any(readSections(doc))?.title ?? "Unsorted";
  const confirm = async (preview: Promise<{ candidates: { token: string }[] }>) => {
    const [first] = (await preview).candidates;
    if (first) await box.run("confirm", { token: first.token });
  };
  const commands = [
    () => box.run("note", { text: `${words()} #${any(["garden", "health", "work"])}` }),
    () => box.run("note", { text: `TODO ${words()}` }),
    () => confirm(box.run("forget", { query: random() < 0.7 ? fact() : entry(false) })),
    () => confirm(box.run("edit", { query: random() < 0.5 ? fact() : entry(false), to: words() })),
    () => confirm(box.run("refile", { query: fact(), to: section() })),
    () => box.run("section merge", { section: section(), into: section() }),
    () => box.run("section rename", { section: section(), to: words() }),
    () => box.run("task rename", { tasks: [entry(true)], to: words() }),
    () => box.run("task state", { tasks: [entry(true)], to: any(["DONE", "TODO"])! }),
    () => box.run("task note", { tasks: [entry(true)], to: words() }),
    () => box.run("task move", { tasks: [entry(true)], to: entry(false) }),
    () => box.run("task reorder", { tasks: [entry(true)], to: any(["up", "last"])! }),
    () => box.run("task archive", { tasks: [entry(true)] }),
    () => box.run("task delete", { tasks: [entry(true)] }),
  ];
  try {
    await any(commands)!();
  } catch (error) {
    // A random target is often of the wrong kind.
    if (!isProblem(error)) throw error;
  }
}
