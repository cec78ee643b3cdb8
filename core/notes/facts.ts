import { findUrls } from "../formats/text/urls.ts";
import { fold, wordSet } from "../formats/text/words.ts";

const WEIGHTLESS = wordSet("the a an is are my our so oh btw fyi lol haha actually basically");

/** Equal for facts that differ only in case, accents, punctuation, articles and filler. Word order counts. */
export function factKey(text: string): string {
  const [link] = text.startsWith("[[") ? findUrls(text) : [];
  // An article is the same one whatever its key points, but a link that could not be read does not stand for it.
  if (link?.start === 2) return `${link.url}${text.includes("⚠") ? " ⚠" : ""}`;
  const tokens = text.split(/\s+/).map((token) => token.replace(/^[("“„`]{1,3}/, "").replace(/[.,;:!)"”“`]{1,4}$/, ""));
  const plain = tokens.map((token) => (/^[\p{L}\p{M}'’]+$/u.test(token) ? fold(token) : token));
  // A last "A" names something, as in "plan A".
  const kept = plain.filter((word, at) => word && (!WEIGHTLESS.has(word) || (at > 0 && tokens[at] === "A")));
  return kept.join(" ").replaceAll(/(?<=\d) (?=\p{L})/gu, "") || text;
}
