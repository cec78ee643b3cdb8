// The links in a note: which to fetch, what is left of the note without them, and what each is filed as.
import { Problem } from "../../base/problem.ts";
import { DAY } from "../../formats/civil/days.ts";
import { formatLink } from "../../formats/org/links.ts";
import { findUrls } from "../../formats/text/urls.ts";
import type { Memex } from "../../notes/memex.ts";
import type { Fetched } from "../../services/web/article.ts";
import type { RetryState } from "./backoff.ts";

export const INCOMPLETE = "⚠ paywall/incomplete";

/** A dead site looks the same as no network, so after this long, and this many tries, the link is filed alone. */
const RETRY_LIMIT = { ms: 7 * DAY, tries: 12 };
const AT_ONCE = 4;
const MAX_TITLE_LENGTH = 200;

export interface FetchedPage {
  readonly url: string;
  /** Null when the link was not fetched. */
  readonly fetched: Extract<Fetched, { state: "article" | "incomplete" }> | null;
  /** Why there is no article. */
  readonly remark: string | null;
}

/** A link inside code is part of a command, not something to read. */
export function linksIn(text: string): string[] {
  return [...new Set(findUrls(text.replaceAll(/`[^`\n]{1,500}`/g, " ")).map(({ url }) => url))];
}

/** The note without the lines that hold nothing but links. */
export function withoutBareLinks(text: string): string {
  const isBare = (line: string): boolean => {
    const rest = line.replaceAll(/https?:\/\/[^\s\]]+/gi, "");
    return rest !== line && !/[\p{L}\p{N}]/u.test(rest.replace(/^\s*\d+[.)]/, ""));
  };
  const lines = text.split("\n").filter((line) => !isBare(line));
  return lines.join("\n").trim();
}

/** The line that a page is filed as. */
export function headingOf(memex: Memex, { url, fetched }: FetchedPage): string {
  const title = fetched?.title?.slice(0, MAX_TITLE_LENGTH) ?? "";
  const link = formatLink(url, memex.privacy.hasPrivateTag(title) ? "" : title);
  return fetched?.state === "incomplete" ? `${link} ${INCOMPLETE}` : link;
}

/** A page that may be there later is a Problem `fetch-later`. */
export async function fetchPages(
  memex: Memex,
  urls: readonly string[],
  signal: AbortSignal,
  retry: RetryState | undefined,
): Promise<FetchedPage[]> {
  const policy = memex.settings.fetch;
  if (policy === "off" || urls.length === 0) return urls.map((url) => ({ url, fetched: null, remark: null }));
  const { fetchArticle } = await import("../../services/web/article.ts");
  const waited = retry?.code === "fetch-later" ? memex.clock().getTime() - retry.first : 0;
  const givesUp = waited > RETRY_LIMIT.ms && (retry?.tries ?? 0) >= RETRY_LIMIT.tries;
  const read = async (url: string): Promise<FetchedPage> => {
    const found = await fetchArticle(url, { policy, signal });
    if (found.state === "article") return { url, fetched: found, remark: null };
    const remark = `${url} was not read. ${found.reason}`;
    if (found.state === "refused") return { url, fetched: null, remark };
    if (found.state === "incomplete") return { url, fetched: found, remark };
    if (givesUp) return { url, fetched: { state: "incomplete", url, title: null, reason: found.reason }, remark };
    throw new Problem("fetch-later", found.reason, "Memex will try the link again.");
  };
  const pages: FetchedPage[] = [];
  for (let from = 0; from < urls.length; from += AT_ONCE) {
    for (const outcome of await Promise.allSettled(urls.slice(from, from + AT_ONCE).map(read))) {
      if (outcome.status === "rejected") throw outcome.reason;
      pages.push(outcome.value);
    }
  }
  return pages;
}
