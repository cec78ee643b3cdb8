// A transcript as the text of a capture.
import { escapeRegExp } from "../../base/regexp.ts";
import { splitSentences } from "./sentences.ts";

/** A transcript up to this long stays on one line, which is its title. */
const MAX_TITLE_LENGTH = 160;
const STOP = String.raw`\p{P}*\s*`;

/**
 * Nobody can say "@". So a capture is private if it begins or ends with "at personal" or "hashtag personal", or begins
 * by calling itself so: "Private note", "This is personal". Inside a sentence these are only words.
 */
function spokenTag(text: string, privateTags: readonly string[]): string | undefined {
  return privateTags.find((tag) => {
    const word = escapeRegExp(tag.replace(/^@/, "")).replaceAll("_", "[ _-]?");
    const said = String.raw`(?:at|hash ?tag|tag)[ ,-]+${word}`;
    const named = tag === "@personal" ? "(?:personal|private)" : word;
    const opening = String.raw`(?:this is (?:an? )?)?${named}(?: note| entry| memo|\p{P})`;
    return new RegExp(String.raw`^(?:${said}(?!\p{L})|${opening})|(?<!\p{L})${said}${STOP}$`, "iu").test(text);
  });
}

/** Of a long transcript, the first sentence is the title. */
export function spokenText(paragraphs: readonly string[], privateTags: readonly string[]): string {
  const whole = paragraphs.join("\n\n");
  const first = splitSentences(paragraphs[0] ?? "")[0]?.end ?? 0;
  const isShort = whole.length <= MAX_TITLE_LENGTH;
  const text = isShort ? paragraphs.join(" ") : `${whole.slice(0, first)}\n${whole.slice(first).trimStart()}`.trim();
  return spokenTag(whole, privateTags) ? `${text} @personal` : text;
}
