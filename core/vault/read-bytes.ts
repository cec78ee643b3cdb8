import { closeSync, constants, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { errorCode, fileProblem } from "../base/problem.ts";
import { MAX_FILE_BYTES, tooLarge } from "./source.ts";

const piece = Buffer.allocUnsafeSlow(64 * 1024);

function holds(fd: number, bytes: Buffer): boolean {
  for (let at = 0; ;) {
    const count = readSync(fd, piece, 0, piece.length, at);
    if (count === 0) return at === bytes.length;
    if (!piece.subarray(0, count).equals(bytes.subarray(at, (at += count)))) return false;
  }
}

/**
 * A file's bytes; null if it is missing. `name` is for messages. If the file holds just what is `expected`, that very
 * buffer comes back, which spares the garbage collector a copy of a large file at each look.
 */
export function readBytes(path: string, name: string, expected: Buffer | null = null): Buffer | null {
  let fd: number | undefined;
  try {
    // Without O_NONBLOCK, a named pipe in the folder would hang every scan.
    fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(fd);
    if (stats.size > MAX_FILE_BYTES) throw tooLarge(name);
    return stats.isFile() && stats.size === expected?.length && holds(fd, expected) ? expected : readFileSync(fd);
  } catch (error) {
    if (errorCode(error) === "ENOENT") return null;
    throw fileProblem(error, "read", name);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
