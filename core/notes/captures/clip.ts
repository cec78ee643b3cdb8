// What a `memex://capture` link from a browser holds. Any page can make such a link, so all of it stays text.
import { escapeBody } from "../../formats/org/defuse.ts";

/** The channel of a capture that was clipped. Its lines that start with `>` are a quote. */
export const CLIP_CHANNEL = "clip";

const LONGEST = { title: 300, url: 2000, body: 20_000 };

/** Breaks what a capture would read as a keyword, a tag, a date or a reminder. */
function inert(text: string): string {
  return text.replaceAll(/(?<!\S)(?:#|(?:due|on)(?=:)|remind)|^(?=TODO|NEXT|remember|don.?t forget|>)/gi, "$&\u200B");
}

/** The text for the popup; null unless the link is for a capture, and holds something. */
export function clipText(link: string): string | null {
  const parsed = URL.canParse(link) ? new URL(link) : null;
  if (parsed?.protocol !== "memex:" || `${parsed.host}${parsed.pathname}`.replaceAll("/", "") !== "capture")
    return null;
  const field = (name: keyof typeof LONGEST): string => {
    const text = (parsed.searchParams.get(name) ?? "").replaceAll(/\r\n?/g, "\n").trim();
    return text.length > LONGEST[name] ? `${text.slice(0, LONGEST[name]).replace(/\p{Cs}$/u, "")}…` : text;
  };
  const url = /^https?:\/\/[^\s…]+$/i.test(field("url")) ? field("url") : "";
  const quote = field("body")
    .replaceAll(/\n\s*\n/g, "\n\n")
    .split("\n")
    .map((line) => `> ${inert(line)}`.trimEnd());
  return (
    [inert(field("title").replaceAll(/\s+/g, " ")), url, ...(field("body") ? quote : [])].filter(Boolean).join("\n") ||
    null
  );
}

/** A clip's body as Org, with each run of quoted lines as a block. */
export function clipMarkup(body: string): string {
  return escapeBody(body).replaceAll(/^>(?: .*)?(?:\n>(?: .*)?$)*$/gm, (lines) =>
    ["#+begin_quote", escapeBody(lines.replaceAll(/^> ?/gm, "")), "#+end_quote"].join("\n"),
  );
}
