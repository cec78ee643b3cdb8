import { createReadStream } from "node:fs";
import { fileProblem, Problem } from "../base/problem.ts";
import { sourceOf } from "./source.ts";

/** Reads a file, or standard input for `-`. It stops as soon as the limit is passed. */
export async function readText(file: string, limit: number, tooLarge: () => Problem): Promise<string> {
  const name = file === "-" ? "Standard input" : file;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === "-" ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > limit) throw tooLarge();
      chunks.push(chunk);
    }
  } catch (error) {
    throw fileProblem(error, "read", name);
  }
  const bytes = Buffer.concat(chunks);
  const { text, unwritable } = sourceOf(name, bytes);
  // UTF-16 announces itself. Any other encoding would be a guess, and a wrong guess would be filed for good.
  if (unwritable && text === bytes.toString("latin1")) {
    throw new Problem("encoding", `${name} is not UTF-8 text.`, "Convert it to UTF-8 and try again.");
  }
  return text.replace(/^\uFEFF/, "");
}
