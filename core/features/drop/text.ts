// The text of a capture, from a dropped text file.
import { posix } from "node:path";
import { decodeText } from "../../base/decode.ts";
import { frontMatter } from "../../formats/markdown/lines.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { MAX_CAPTURE_BYTES } from "../../notes/captures/landing.ts";
import { isNoteFile } from "../../vault/listing.ts";

/** A headline below the first line, or a keyword or a block anywhere. */
const ORG_OUTLINE = /\n\*+ |^[ \t]*#\+\w/m;
/** Several lines that open with a list item, a table, a quote or a fence. */
const NO_TITLE = /^(?:[-+*] |\d+[.)] |[|>]|```).*\r?\n/;

/**
 * Null for a file that is to be attached. So is a text that is too long or in an encoding that is a guess, and an Org
 * outline, which a capture would turn into plain text.
 */
export function captureText(file: string, bytes: Buffer): string | null {
  const isText = (isNoteFile(file) || posix.extname(file) === "") && bytes.length <= MAX_CAPTURE_BYTES / 2;
  const text = isText ? decodeText(bytes)?.trim() : undefined;
  if (text === undefined || text.includes("\0") || (isOrgFile(file) && ORG_OUTLINE.test(text))) return null;
  // The first line becomes a headline, and needs no mark of its own.
  const bare = text.replace(isOrgFile(file) ? /^\*+ +(?=\S)/ : /^#+ +(?=\S)/, "");
  const hasTitle = bare !== text || !(NO_TITLE.test(text) || frontMatter(text).length > 0);
  return hasTitle ? bare : `${posix.parse(file).name.normalize("NFC")}\n${text}`;
}
