import type { IncomingMessage } from "node:http";
import { errorCode } from "../../base/problem.ts";
import { startThread } from "../../base/threads.ts";
import type { Settings } from "../../settings/types.ts";
import { ForbiddenAddress, isPublicAddress, UncheckedAddress } from "./address.ts";
import type { Extracted, Page } from "./extract.ts";
import { networkFault, ProxyRefused } from "./faults.ts";
import { BadEncoding, type AddressFilter, readBody, request, TooLarge } from "./request.ts";

/** `url` is always the link as given, never where it redirected to. A `reason` is a sentence or two for a person. */
export type Fetched =
  /** `text` is paragraphs with blank lines between them. */
  | { readonly state: "article"; readonly url: string; readonly title: string; readonly text: string }
  /** There is a page, but no article to be read from it. */
  | { readonly state: "incomplete"; readonly url: string; readonly title: string | null; readonly reason: string }
  | { readonly state: "retry"; readonly reason: string }
  /** A rule or a limit forbids it, so trying again would not help. */
  | { readonly state: "refused"; readonly reason: string };

export interface FetchOptions {
  readonly policy: Settings["fetch"];
  readonly signal?: AbortSignal;
  /** For the fetch with all its redirects, and again for reading the page. */
  readonly deadlineMs?: number;
  /** Which addresses the `public` policy lets through. */
  readonly isPublic?: (address: string) => boolean;
}

/** One fetch, from its first address to its last. */
interface Visit {
  readonly link: string;
  readonly allows: AddressFilter;
  readonly signal: AbortSignal | undefined;
  readonly deadlineMs: number;
  readonly ends: number;
}

const REDIRECTS = 5;
const LEAVE_TO_PROXY = "With MEMEX_FETCH=all the proxy is given the name, and decides alone what may be reached.";
const READABLE = /^\s*($|text\/(html|plain|(x-)?markdown)|application\/xhtml)/i;
const WALLS: Record<NonNullable<Extracted["wall"]>, string> = {
  paywall: "The article is behind a paywall.",
  login: "The page asks you to sign in.",
  consent: "The page asks for consent to cookies.",
  challenge: "The site blocks programs other than browsers.",
  short: "The page has very little text.",
  binary: "The link is a file, not a web page.",
};

function refused(reason: string): Fetched {
  return { state: "refused", reason };
}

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
  // Node reads headers as Latin-1, and servers put UTF-8 in this one.
  if (status >= 300 && status < 400 && headers.location) return Buffer.from(headers.location, "latin1").toString();
  if (headers["cf-mitigated"] === "challenge") return incomplete(WALLS.challenge);
  if (status === 408 || status === 429 || (status >= 500 && status < 600)) return { state: "retry", reason: answered };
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

function explainFault(error: unknown, url: URL, visit: Visit): Fetched {
  if (error instanceof ForbiddenAddress)
    return refused(`${url.host} is a private address. Set MEMEX_FETCH=all to fetch such links.`);
  if (error instanceof UncheckedAddress) {
    const why = `Cannot look up ${url.hostname}, to check that it is not a private address.`;
    return { state: "retry", reason: `${why} ${LEAVE_TO_PROXY}` };
  }
  const fault = networkFault(error, url);
  if (fault) {
    // A proxy that filters by name may refuse a bare address, and most refuse a tunnel to port 80.
    const byAddress = visit.allows && error instanceof ProxyRefused && error.status === 403;
    const reason = `Cannot reach ${url.host}: ${fault.cause}. ${byAddress ? LEAVE_TO_PROXY : fault.cure}`;
    return fault.lasting ? refused(reason) : { state: "retry", reason };
  }
  if (error instanceof TooLarge) return refused("The page is larger than the limit of 10 MB.");
  const code = errorCode(error);
  if (error instanceof BadEncoding || code?.startsWith("HPE_")) {
    return { state: "incomplete", url: visit.link, title: null, reason: `${url.host} sent a damaged page.` };
  }
  if (!code || code.endsWith("MODULE_NOT_FOUND")) throw error;
  if (/CERT|SIGNATURE|SSL|TLS|EPROTO/.test(code))
    return refused(`The connection to ${url.host} is not secure (${code}).`);
  return { state: "retry", reason: `Cannot reach ${url.host} (${code}).` };
}

async function step(url: URL, visit: Visit): Promise<Fetched | string> {
  visit.signal?.throwIfAborted();
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const deadline = setTimeout(abort, Math.max(visit.ends - performance.now(), 0));
  visit.signal?.addEventListener("abort", abort);
  let response: IncomingMessage | undefined;
  try {
    response = await request(url, visit.allows, stop.signal);
    return await judge(response, url, visit);
  } catch (error) {
    visit.signal?.throwIfAborted();
    if (!stop.signal.aborted) return explainFault(error, url, visit);
    // Silence may be a dead network; a page that never ends will be the same next time.
    const limit = `the limit of ${visit.deadlineMs / 1000} s`;
    return response
      ? refused(`The page took longer than ${limit}.`)
      : { state: "retry", reason: `${url.host} did not answer within ${limit}.` };
  } finally {
    clearTimeout(deadline);
    visit.signal?.removeEventListener("abort", abort);
    response?.destroy();
  }
}

/** Fetches a link and extracts its article. It rejects only when aborted, with the signal's reason. */
export async function fetchArticle(link: string, options: FetchOptions): Promise<Fetched> {
  const { policy, signal, deadlineMs = 20_000, isPublic = isPublicAddress } = options;
  if (policy === "off") return refused("Links are not fetched, as MEMEX_FETCH is off.");
  const allows = policy === "all" ? null : isPublic;
  const visit: Visit = { link, allows, signal, deadlineMs, ends: performance.now() + deadlineMs };
  let target = link;
  let url: URL | undefined;
  for (let hops = 0; hops <= REDIRECTS; hops++) {
    const subject = url ? "The address that the link redirects to" : "The link";
    if (!URL.canParse(target, url?.href)) return refused(`${subject} is not valid.`);
    url = new URL(target, url);
    if (url.protocol !== "http:" && url.protocol !== "https:") return refused(`${subject} is not http or https.`);
    url.username = url.password = "";
    const result = await step(url, visit);
    if (typeof result !== "string") return result;
    target = result;
  }
  return refused(`The link redirects more than the limit of ${REDIRECTS} times.`);
}
