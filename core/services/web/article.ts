import type { IncomingMessage } from "node:http";
import { errorCode } from "../../base/problem.ts";
import { startThread } from "../../base/threads.ts";
import type { Extracted, Page } from "./extract.ts";
import { type FetchOptions, follow, isPassing, type NotFetched, type Visit } from "./follow.ts";
import { readBody } from "./request.ts";

/** `url` is always the link as given, never where it redirected to. A `reason` is a sentence or two for a person. */
export type Fetched =
  /** `text` is paragraphs with blank lines between them. */
  | { readonly state: "article"; readonly url: string; readonly title: string; readonly text: string }
  /** There is a page, but no article to be read from it. */
  | { readonly state: "incomplete"; readonly url: string; readonly title: string | null; readonly reason: string }
  | NotFetched;

const ACCEPT = "text/html,application/xhtml+xml,text/plain;q=0.9,*/*;q=0.1";
const READABLE = /^\s*($|text\/(html|plain|(x-)?markdown)|application\/xhtml)/i;
const WALLS: Record<NonNullable<Extracted["wall"]>, string> = {
  paywall: "The article is behind a paywall.",
  login: "The page asks you to sign in.",
  consent: "The page asks for consent to cookies.",
  challenge: "The site blocks programs other than browsers.",
  short: "The page has very little text.",
  binary: "The link is a file, not a web page.",
};

/** Null when the page is more than the thread can read in its time and memory. */
function extractInThread(page: Page, { signal, deadlineMs }: Visit): Promise<Extracted | null> {
  signal?.throwIfAborted();
  const worker = startThread("extract", page);
  const stop = (): void => void worker.terminate();
  const deadline = setTimeout(stop, deadlineMs);
  signal?.addEventListener("abort", stop);
  return new Promise<Extracted | null>((resolve, reject) => {
    worker.on("message", resolve).on("exit", () => resolve(null));
    worker.on("error", (error) => (errorCode(error)?.endsWith("MODULE_NOT_FOUND") ? reject(error) : resolve(null)));
  }).finally(() => {
    clearTimeout(deadline);
    signal?.removeEventListener("abort", stop);
    signal?.throwIfAborted();
  });
}

/** What a response amounts to, or the address that it points on to. */
async function judge(response: IncomingMessage, url: URL, visit: Visit): Promise<Fetched | string> {
  const { statusCode: status = 0, headers } = response;
  const incomplete = (reason: string, title: string | null = null): Fetched => ({
    state: "incomplete",
    url: visit.link,
    title,
    reason,
  });
  const answered = `${url.host} answered ${status}.`;
  if (headers["cf-mitigated"] === "challenge") return incomplete(WALLS.challenge);
  if (isPassing(status)) return { state: "retry", reason: answered };
  const denied = status >= 401 && status <= 403;
  if (status >= 300 && !denied)
    return incomplete(status === 404 || status === 410 ? `The page does not exist: ${answered}` : answered);
  const contentType = headers["content-type"] ?? "";
  if (!READABLE.test(contentType)) return incomplete(denied ? answered : WALLS.binary);
  const page = await extractInThread({ body: await readBody(response), contentType }, visit);
  if (denied) return incomplete(`The page denies access: ${answered}`, page?.title);
  if (!page) return incomplete("The page's HTML is too complex to parse.");
  if (page.refresh) return page.refresh;
  if (page.wall) return incomplete(WALLS[page.wall], page.title);
  const title = page.title ?? `${url.host}${url.pathname}`.replace(/\/$/, "");
  return { state: "article", url: visit.link, title, text: page.paragraphs.join("\n\n") };
}

/** Fetches a link and extracts its article. It rejects only when aborted, with the signal's reason. */
export function fetchArticle(link: string, options: FetchOptions): Promise<Fetched> {
  const damaged = (url: URL): Fetched => ({
    state: "incomplete",
    url: link,
    title: null,
    reason: `${url.host} sent a damaged page.`,
  });
  return follow<Fetched>(link, options, { noun: "page", accept: ACCEPT, judge, damaged });
}
