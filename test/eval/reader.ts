// npx tsx test/eval/reader.ts FOLDER [--show]
// How far the window's reader agrees with Emacs on the Org files in a folder. It needs no model.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Found, foundByEmacs, foundByReader, KINDS, lacking } from "../support/org-elements.ts";

const { positionals, values } = parseArgs({ allowPositionals: true, options: { show: { type: "boolean" } } });
const [folder] = positionals;
if (!folder) throw new Error("Name a folder of Org files.");
const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".org"))
  .sort()
  .map((file) => join(folder, file));

const files = foundByEmacs(paths).map((emacs, at) => {
  const reader = foundByReader(readFileSync(paths[at]!, "utf8"));
  return { path: paths[at]!, emacs, missed: lacking(emacs, reader), added: lacking(reader, emacs) };
});

for (const { path, missed, added } of values.show ? files : []) {
  for (const found of missed) console.log(`${path}: only Emacs: ${found.join(" ").slice(0, 160)}`);
  for (const found of added) console.log(`${path}: only the reader: ${found.join(" ").slice(0, 160)}`);
}
console.log(`${files.length} files. Agreement is what both find, over what either finds.`);
console.table(
  KINDS.map((kind) => {
    const count = (list: "emacs" | "missed" | "added"): number =>
      files.flatMap((file): Found[] => file[list]).filter(([each]) => each === kind).length;
    const [emacs, missed, added] = [count("emacs"), count("missed"), count("added")];
    return { kind, emacs, missed, added, agreement: ((emacs - missed) / (emacs + added)).toFixed(4) };
  }),
);
