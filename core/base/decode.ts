import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";

/** UTF-8, or UTF-16 where a byte order mark says so. Null for anything else, which could only be guessed at. */
export function decodeText(bytes: Uint8Array): string | null {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}
