import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";

/** The encoding that a browser would take a label for: "latin1" is windows-1252. */
function encodingOf(label: string | undefined): string | undefined {
  if (!label) return undefined;
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return /^iso-8859-\d+$/i.test(label) && iconv.encodingExists(label) ? label : undefined;
  }
}

function byBom(bytes: Buffer): string | undefined {
  const start = bytes.toString("hex", 0, 3);
  return start === "efbbbf"
    ? "utf-8"
    : start.startsWith("fffe")
      ? "utf-16le"
      : start.startsWith("feff")
        ? "utf-16be"
        : undefined;
}

function byMarkup(bytes: Buffer): string | undefined {
  const start = bytes.toString("latin1", 0, 1 << 16).replaceAll(/<!--[^]*?(?:-->|$)/g, "");
  const tags = start.match(/<(?:meta|\?xml)\s[^<>]*/gi) ?? [];
  const labels = tags
    .filter((tag) => !/\s(?:name|property)\s*=/i.test(tag))
    .map((tag) => /(?:charset|encoding)\s*=\s*["']?([\w:.-]+)/i.exec(tag)?.[1]);
  // Markup that could be read as ASCII is not UTF-16, whatever it says.
  return labels
    .map(encodingOf)
    .find(Boolean)
    ?.replace(/^utf-16.*/, "utf-8");
}

/** Decodes by the byte order mark, then the header, then a meta tag; failing those, as UTF-8 if it is valid. */
export function decodePage(bytes: Buffer, contentType: string): string {
  const encoding =
    byBom(bytes) ??
    encodingOf(/charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType)?.[1]) ??
    byMarkup(bytes) ??
    (isUtf8(bytes) ? "utf-8" : "windows-1252");
  // Node 20's own decoder gets windows-1252 wrong, and iconv-lite lacks ISO-2022-JP.
  return iconv.encodingExists(encoding) ? iconv.decode(bytes, encoding) : new TextDecoder(encoding).decode(bytes);
}
