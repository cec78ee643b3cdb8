import { createReadStream } from "node:fs";
import { decodeText } from "../base/decode.ts";
import { fileProblem, Problem } from "../base/problem.ts";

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
  const text = decodeText(Buffer.concat(chunks));
  if (text === null) throw new Problem("encoding", `${name} is not UTF-8 text.`, "Convert it to UTF-8 and try again.");
  return text.replaceAll(/\r(?!\n)/g, "\n");
}
