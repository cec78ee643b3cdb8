import { readFileSync } from "node:fs";
import { packageFile } from "../package-files.ts";

/** The lines of a file in models/examples, without its comments. */
export function exampleLines(file: string): string[] {
  const lines = readFileSync(packageFile(`models/examples/${file}`), "utf8").split(/\r?\n/);
  return lines.filter((line) => line && !line.startsWith("#"));
}

/** The rows of a table there. */
export function readExamples(name: string): string[][] {
  return exampleLines(`${name}.tsv`).map((line) => line.split("\t"));
}
