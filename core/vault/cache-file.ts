import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import { errorCode } from "../base/problem.ts";
import { renameFile } from "../base/file-operations.ts";

const ABANDONED_MS = 600_000;

/** Every part starts at a multiple of eight bytes, so that any typed array can be laid over it. */
function padding(length: number): number {
  return -length & 7;
}

/**
 * Stores byte strings under a key, which names all that they were derived with. The file is replaced whole. A disk
 * that refuses is no failure for a cache.
 */
export function writeCache(path: string, key: string, parts: readonly ArrayBufferView[]): void {
  const draft = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.new`;
  const chunks = parts.flatMap((part) => [
    new Uint8Array(Float64Array.of(part.byteLength).buffer),
    new Uint8Array(part.buffer, part.byteOffset, part.byteLength),
    new Uint8Array(padding(part.byteLength)),
  ]);
  const sum = chunks.reduce((value, chunk) => (chunk.length > 0 ? crc32(chunk, value) : value), crc32(key));
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    try {
      writeFileSync(draft, Float64Array.of(sum), { mode: 0o600 });
      for (const chunk of chunks) writeFileSync(draft, chunk, { flag: "a" });
      renameFile(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
    for (const name of readdirSync(dirname(path))) {
      const left = join(dirname(path), name);
      if (name.startsWith(`${basename(path)}.`) && Date.now() - statSync(left).mtimeMs > ABANDONED_MS) rmSync(left);
    }
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
  }
}

/** Null if the file is missing, damaged, or was written under another key. */
export function readCache(path: string, key: string): Buffer[] | null {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return null;
  }
  if (bytes.length < 16 || bytes.readDoubleLE(0) !== crc32(bytes.subarray(8), crc32(key))) return null;
  const parts: Buffer[] = [];
  for (let at = 8; at < bytes.length;) {
    const length = bytes.readDoubleLE(at);
    parts.push(bytes.subarray(at + 8, at + 8 + length));
    at += 8 + length + padding(length);
  }
  return parts;
}

export function packNumbers(values: readonly number[]): Float64Array {
  return new Float64Array(values);
}

export function unpackNumbers(bytes: Buffer): number[] {
  const values = new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);
  const numbers: number[] = [];
  // Small integers are stored and read faster when the engine can see that they are.
  for (const value of values) numbers.push((value | 0) === value ? value | 0 : value);
  return numbers;
}
