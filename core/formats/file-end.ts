// Whether a file has all arrived, as far as its format can tell. Many tools write under the final name, and may stall.

/** `unknown` is for a format with no length or end mark, such as text and MP3. */
export type FileEnd = "whole" | "cut" | "unknown";

function hasAt(bytes: Buffer, at: number, text: string): boolean {
  return bytes.toString("latin1", at, at + text.length) === text;
}

/** A thumbnail has an end mark of its own, and phones put a video or a depth map after the picture's. */
function jpegEnd(bytes: Buffer): FileEnd {
  for (let at = 2; at + 4 <= bytes.length && bytes[at] === 0xff;) {
    if (bytes[at + 1] === 0xda) return bytes.includes("\xff\xd9", at, "latin1") ? "whole" : "cut";
    at += bytes[at + 1] === 0xff ? 1 : 2 + bytes.readUInt16BE(at + 2);
  }
  return "cut";
}

function pngEnd(bytes: Buffer): FileEnd {
  for (let at = 8; at + 12 <= bytes.length; at += 12 + bytes.readUInt32BE(at)) {
    if (hasAt(bytes, at + 4, "IEND")) return "whole";
  }
  return "cut";
}

/** WAV and WebP. A recorder writes a placeholder for the length until it stops, and some never replace it. */
function riffEnd(bytes: Buffer): FileEnd {
  const length = bytes.length >= 12 ? bytes.readUInt32LE(4) + 8 : Infinity;
  if (length === bytes.length) return "whole";
  return length < bytes.length || (length >= 0x7f_ff_00_00 && length < Infinity) ? "unknown" : "cut";
}

/** M4A, 3GP and HEIC. A recorder writes the index, `moov`, last. */
function boxesEnd(bytes: Buffer): FileEnd {
  const seen = new Set<string>();
  let at = 0;
  while (at + 8 <= bytes.length) {
    const [short, type] = [bytes.readUInt32BE(at), bytes.toString("latin1", at + 4, at + 8)];
    const length = short === 1 && at + 16 <= bytes.length ? Number(bytes.readBigUInt64BE(at + 8)) : short;
    if (!/^[ -~]{4}$/.test(type)) break;
    seen.add(type);
    if (length < 8) break;
    at += length;
  }
  if (!seen.has("mdat") || !(seen.has("moov") || seen.has("meta")) || at > bytes.length) return "cut";
  // A fragmented file is valid after each fragment.
  return at === bytes.length && !seen.has("moof") ? "whole" : "unknown";
}

/** Not every recorder marks its last page. */
function oggEnd(bytes: Buffer): FileEnd {
  let [at, isLast] = [0, false];
  while (at + 27 <= bytes.length && hasAt(bytes, at, "OggS")) {
    const segments = bytes.subarray(at + 27, at + 27 + bytes[at + 26]!);
    isLast = (bytes[at + 5]! & 4) !== 0;
    at += 27 + bytes[at + 26]! + segments.reduce((sum, length) => sum + length, 0);
  }
  return at > bytes.length || (at < bytes.length && !isLast) ? "cut" : isLast ? "whole" : "unknown";
}

/** Some tools give a file its full size first, and then fill it. */
function endsInZeros(bytes: Buffer): boolean {
  return bytes.subarray(-4096).every((byte) => byte === 0);
}

export function fileEnd(bytes: Buffer): FileEnd {
  if (bytes.every((byte) => byte === 0)) return "cut";
  if (hasAt(bytes, 0, "\xff\xd8")) return jpegEnd(bytes);
  if (hasAt(bytes, 0, "\x89PNG")) return pngEnd(bytes);
  if (hasAt(bytes, 0, "%PDF-")) return bytes.subarray(-1024).includes("%%EOF") ? "whole" : "cut";
  if (hasAt(bytes, 0, "OggS")) return oggEnd(bytes);
  const end = hasAt(bytes, 0, "RIFF") ? riffEnd(bytes) : hasAt(bytes, 4, "ftyp") ? boxesEnd(bytes) : "unknown";
  return end === "whole" && endsInZeros(bytes) ? "unknown" : end;
}
