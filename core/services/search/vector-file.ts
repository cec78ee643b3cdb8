import { createHash } from "node:crypto";
import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readSync } from "node:fs";
import { dirname } from "node:path";
import { errorCode } from "../../base/problem.ts";
import { createPacer } from "../../base/pacer.ts";

/** A record is this mark, a checksum of the rest, the key (float64), the dimensions (uint32), then float32 values. */
const MARK = Buffer.from([0x4d, 0x58, 0xff, 0x7f]);
const HEAD = 20;
const MAX_DIMENSIONS = 16_384;
const MAX_RECORD = HEAD + 4 * MAX_DIMENSIONS;
const CHUNK = 1 << 20;

/** 53 bits of a text's SHA-256: a plain number, which typed arrays can hold. */
export function vectorKey(text: string): number {
  const digest = createHash("sha256").update(text).digest();
  return digest.readUIntLE(0, 6) * 32 + (digest.readUInt8(6) & 31);
}

function checksum(record: Buffer): number {
  const view = new DataView(record.buffer, record.byteOffset, record.length);
  let sum = 0x811c9dc5;
  for (let at = 8; at < record.length; at += 4) {
    sum = Math.imul(sum ^ view.getInt32(at, true), 0x01000193);
    sum ^= sum >>> 15;
  }
  return sum >>> 0;
}

/** The whole, undamaged record that starts at an offset, or null. */
function recordAt(bytes: Buffer, at: number): Buffer | null {
  if (at + HEAD > bytes.length) return null;
  const dimensions = bytes.readUInt32LE(at + 16);
  const end = at + HEAD + 4 * dimensions;
  if (dimensions > MAX_DIMENSIONS || end > bytes.length) return null;
  const record = bytes.subarray(at, end);
  return record.readUInt32LE(4) === checksum(record) ? record : null;
}

function vectorOf(record: Buffer): Float32Array {
  return new Float32Array(new Uint8Array(record.subarray(HEAD)).buffer);
}

/**
 * Vectors by key, in a file that only grows. Any process may append, since a batch is one write. Each record is
 * checked as it is read and damage is stepped over, so a torn or corrupt file costs only the vectors that it hit.
 */
export class VectorFile {
  private readonly path: string;
  private readonly places = new Map<number, number>();
  private recordSize = 0;
  private scanned = 0;
  private identity = "";

  constructor(path: string) {
    this.path = path;
  }

  /** Learns of the records written since the last call. With `take`, it hands them over and remembers none. */
  async catchUp(take?: (key: number, vector: Float32Array) => void): Promise<void> {
    await this.withFile(async (fd) => {
      const { size, ino, birthtimeMs } = fstatSync(fd);
      if (size < this.scanned || `${ino} ${birthtimeMs}` !== this.identity) {
        this.places.clear();
        this.scanned = 0;
        this.identity = `${ino} ${birthtimeMs}`;
      }
      const pace = createPacer();
      while (this.scanned < size) {
        const start = this.scanned;
        const buffer = Buffer.allocUnsafe(Math.min(CHUNK, size - start));
        const chunk = buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, start));
        let end = 0;
        for (let at = chunk.indexOf(MARK); at >= 0; at = chunk.indexOf(MARK, Math.max(at + 1, end))) {
          const record = recordAt(chunk, at);
          if (!record) continue;
          if (take) take(record.readDoubleLE(8), vectorOf(record));
          else this.places.set(record.readDoubleLE(8), start + at);
          this.recordSize = record.length;
          end = at + record.length;
        }
        // What follows the last good record may be the start of one that is cut off, or is still being written.
        this.scanned = start + Math.max(end, chunk.length - MAX_RECORD);
        if (chunk.length < CHUNK) return;
        await pace();
      }
    });
  }

  /** The vectors that the file had at the last `catchUp`. */
  async read(keys: readonly number[]): Promise<Map<number, Float32Array>> {
    const found = new Map<number, Float32Array>();
    await this.withFile(async (fd) => {
      const buffer = Buffer.alloc(this.recordSize);
      const pace = createPacer();
      for (const key of keys) {
        const place = this.places.get(key);
        if (place === undefined) continue;
        const record = recordAt(buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, place)), 0);
        if (record?.readDoubleLE(8) === key) found.set(key, vectorOf(record));
        await pace();
      }
    });
    return found;
  }

  /** Returns false if the disk refused, which is no failure for a cache. */
  append(rows: readonly (readonly [key: number, vector: Float32Array])[]): boolean {
    const records = rows.map(([key, vector]) => {
      const record = Buffer.alloc(HEAD + vector.byteLength);
      record.set(MARK);
      record.writeDoubleLE(key, 8);
      record.writeUInt32LE(vector.length, 16);
      record.set(new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength), HEAD);
      record.writeUInt32LE(checksum(record), 4);
      return record;
    });
    try {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      appendFileSync(this.path, Buffer.concat(records), { mode: 0o600 });
      return true;
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
      return false;
    }
  }

  /** A file that is missing or cannot be read is an empty cache. */
  private async withFile(use: (fd: number) => Promise<void>): Promise<void> {
    let fd: number | undefined;
    try {
      fd = openSync(this.path, "r");
      await use(fd);
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
    } finally {
      if (fd !== undefined) closeSync(fd);
    }
  }
}
