// The rules of every fetch: http(s) only, no private address at any redirect, and limits on redirects, time and size.
import type { IncomingMessage } from "node:http";
import { errorCode } from "../../base/problem.ts";
import type { Settings } from "../../settings/types.ts";
import { ForbiddenAddress, isPublicAddress, UncheckedAddress } from "./address.ts";
import { networkFault, ProxyRefused } from "./faults.ts";
import { BadEncoding, type AddressFilter, request, TooLarge } from "./request.ts";

/** A `reason` is a sentence or two for a person. */
export type NotFetched =
  | { readonly state: "retry"; readonly reason: string }
  /** A rule or a limit forbids it, so trying again would not help. */
  | { readonly state: "refused"; readonly reason: string };

/** What is being fetched. */
interface Reader<Result> {
  readonly noun: "page" | "calendar";
  readonly accept: string;
  /** What a response that is no redirect amounts to, or the address that it points on to. */
  judge(response: IncomingMessage, url: URL, visit: Visit): Promise<Result | string>;
  /** What a reply amounts to that is not valid HTTP, or cannot be inflated. */
  damaged(url: URL): Result;
}

export interface FetchOptions {
  readonly policy: Settings["fetch"];
  readonly signal?: AbortSignal;
  /** For the fetch with all its redirects, and again for reading the page. */
  readonly deadlineMs?: number | undefined;
  /** Which addresses the `public` policy lets through. */
  readonly isPublic?: (address: string) => boolean;
}

/** One fetch, from its first address to its last. */
export interface Visit {
  readonly link: string;
  readonly allows: AddressFilter;
  readonly signal: AbortSignal | undefined;
  readonly deadlineMs: number;
  readonly ends: number;
}

const REDIRECTS = 5;
const LEAVE_TO_PROXY = "With MEMEX_FETCH=all the proxy is given the name, and decides alone what may be reached.";

export function refused(reason: string): NotFetched {
  return { state: "refused", reason };
}

/** Whether a status says to try again later. */
export function isPassing(status: number): boolean {
  return status === 408 || status === 429 || (status >= 500 && status < 600);
}

function explainFault<Result>(error: unknown, url: URL, visit: Visit, reader: Reader<Result>): Result | NotFetched {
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
  if (error instanceof TooLarge) return refused(`The ${reader.noun} is larger than the limit of 10 MB.`);
  const code = errorCode(error);
  if (error instanceof BadEncoding || code?.startsWith("HPE_")) return reader.damaged(url);
  if (!code || code.endsWith("MODULE_NOT_FOUND")) throw error;
  if (/CERT|SIGNATURE|SSL|TLS|EPROTO/.test(code))
    return refused(`The connection to ${url.host} is not secure (${code}).`);
  return { state: "retry", reason: `Cannot reach ${url.host} (${code}).` };
}

async function step<Result>(url: URL, visit: Visit, reader: Reader<Result>): Promise<Result | NotFetched | string> {
  visit.signal?.throwIfAborted();
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const deadline = setTimeout(abort, Math.max(visit.ends - performance.now(), 0));
  visit.signal?.addEventListener("abort", abort);
  let response: IncomingMessage | undefined;
  try {
    response = await request(url, reader.accept, visit.allows, stop.signal);
    const { statusCode: status = 0, headers } = response;
    // Node reads headers as Latin-1, and servers put UTF-8 in this one.
    if (status >= 300 && status < 400 && headers.location) return Buffer.from(headers.location, "latin1").toString();
    return await reader.judge(response, url, visit);
  } catch (error) {
    visit.signal?.throwIfAborted();
    if (!stop.signal.aborted) return explainFault(error, url, visit, reader);
    // Silence may be a dead network; a page that never ends will be the same next time.
    const limit = `the limit of ${visit.deadlineMs / 1000} s`;
    return response
      ? refused(`The ${reader.noun} took longer than ${limit}.`)
      : { state: "retry", reason: `${url.host} did not answer within ${limit}.` };
  } finally {
    clearTimeout(deadline);
    visit.signal?.removeEventListener("abort", abort);
    response?.destroy();
  }
}

/** Follows a link to its end. It rejects only when aborted, with the signal's reason. */
export async function follow<Result extends object>(
  link: string,
  options: FetchOptions,
  reader: Reader<Result>,
): Promise<Result | NotFetched> {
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
    const result = await step(url, visit, reader);
    if (typeof result !== "string") return result;
    target = result;
  }
  return refused(`The link redirects more than the limit of ${REDIRECTS} times.`);
}
