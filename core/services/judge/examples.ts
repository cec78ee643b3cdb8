import { readFileSync } from "node:fs";
import { packageFile } from "../../base/package-files.ts";

/** The rows of a table in models/examples, without its comments. */
export function readExamples(name: string): string[][] {
  const lines = readFileSync(packageFile(`models/examples/${name}.tsv`), "utf8").split(/\r?\n/);
  return lines.filter((line) => line && !line.startsWith("#")).map((line) => line.split("\t"));
}
