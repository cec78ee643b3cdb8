// A private tag that is misread protects nothing, so this setting is read generously, and what is left is a fault.
import { Problem } from "../base/problem.ts";
import { PERSONAL_TAG } from "../formats/org/privacy.ts";

export const PRIVATE_TAGS_KEY = "MEMEX_PRIVATE_TAGS";

export interface TypedTags {
  readonly value: string;
  readonly where: string;
}

const SEPARATORS = /[\s,;:|，；：、\p{Pi}\p{Pf}\p{Ps}\p{Pe}"'`\u200B]+|(?=#)/u;
/** Org's own characters, and those that Markdown vaults add. */
const TAG = /^[\p{L}\p{N}\p{Extended_Pictographic}_@%][\p{L}\p{M}\p{N}\p{Extended_Pictographic}_@%/-]*$/u;

/** The key in any case, and with a slip at its end. */
export function isPrivateTagsKey(key: string): boolean {
  return /^memex_private/i.test(key);
}

/** The value of every line of a .env file that sets it. dotenv would keep only the last, and take `#health` for a comment. */
export function privateTagLines(text: string): string[] {
  const lines = text.matchAll(/^[ \t\uFEFF]*(?:export[ \t]+)?(\w+)[ \t]*[=: ][ \t]*("[^"]*"|'[^']*'|.*)(.*)/gm);
  return Array.from(lines).flatMap(([, key = "", value = "", rest = ""]) =>
    isPrivateTagsKey(key) ? (value + rest).replace(/(?:^|\s)#(?:\s.*)?$/, "").trim() : [],
  );
}

export function readPrivateTags(typed: readonly TypedTags[]): { tags: string[]; fault: Problem | null } {
  const words = typed.flatMap((setting) =>
    setting.value
      .split(SEPARATORS)
      .map((word) => ({ ...setting, word: word.replace(/^#/, "") }))
      .filter(({ word }) => word !== ""),
  );
  const odd = words.find(({ word }) => !TAG.test(word));
  const message =
    odd &&
    `${PRIVATE_TAGS_KEY} in ${odd.where} is "${odd.value}", and "${odd.word}" is not a tag. ` +
      "Models, link fetching, the calendar and MCP are stopped until that is corrected.";
  return {
    tags: [...new Set([PERSONAL_TAG, ...words.map(({ word }) => word)])],
    fault: message ? new Problem("bad-setting", message, "List the tags with spaces between them: health money") : null,
  };
}
