import { mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parse } from "dotenv";
import { decodeText } from "../base/decode.ts";
import { errorCode, fileProblem, Problem } from "../base/problem.ts";
import { renameFile } from "../base/file-operations.ts";

const MAX_BYTES = 1024 * 1024;

export function readEnvText(file: string): string | null {
  let bytes: Buffer;
  try {
    if (statSync(file).size > MAX_BYTES) {
      throw new Problem("bad-setting", `${file} is over 1 MB, so it cannot be settings.`, "Move it away.");
    }
    bytes = readFileSync(file);
  } catch (error) {
    // A folder named .env is usually a Python environment, not settings.
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(errorCode(error) ?? "")) return null;
    throw fileProblem(error, "read", file);
  }
  const text = decodeText(bytes);
  if (text === null) throw new Problem("bad-setting", `${file} is not UTF-8 text.`, "Save it as UTF-8.");
  return text;
}

/** The values in a .env file; none if it is missing. */
export function readEnvFile(file: string): Record<string, string> {
  // dotenv turns \n into a line break between double quotes, which breaks "C:\notes"; no setting has two lines.
  const text = (readEnvText(file) ?? "").replaceAll(/\\(?=[nr])/g, "\0");
  return Object.fromEntries(Object.entries(parse(text)).map(([key, value]) => [key, value.replaceAll("\0", "\\")]));
}

function assignment(key: string, value: string): string {
  if (/^[\w./:@,+~-]*$/.test(value)) return `${key}=${value}`;
  const quote = ["'", '"', "`"].find((mark) => !value.includes(mark));
  if (!quote || /[\r\n]/.test(value)) {
    throw new Problem("bad-setting", `${key} cannot hold a line break or all three kinds of quote.`, "Remove them.");
  }
  return `${key}=${quote}${value}${quote}`;
}

/** Sets keys in a .env file, or removes those given as null. Other lines and comments stay. */
export function updateEnvFile(file: string, values: Readonly<Record<string, string | null>>): void {
  const before = readEnvText(file);
  const eol = before?.includes("\r\n") ? "\r\n" : "\n";
  let lines = before ? before.replace(/\r?\n$/, "").split(/\r?\n/) : [];
  for (const [key, value] of Object.entries(values)) {
    const sets = (line: string): boolean => /^\s*(?:export\s+)?(\w+)\s*[=:]/.exec(line)?.[1] === key;
    const first = lines.findIndex(sets);
    lines = lines.filter((line) => !sets(line));
    if (value !== null) lines.splice(first < 0 ? lines.length : first, 0, assignment(key, value));
  }
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const target = before === null ? file : realpathSync(file);
    writeFileSync(`${target}.new`, lines.map((line) => line + eol).join(""), { mode: 0o600, flush: true });
    renameFile(`${target}.new`, target);
  } catch (error) {
    throw fileProblem(error, "write", file);
  }
}
