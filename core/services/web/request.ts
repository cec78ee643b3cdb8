import { type ClientRequest, get as getHttp, type IncomingMessage } from "node:http";
import { get as getHttps } from "node:https";
import { isIP, type Socket } from "node:net";
import { connect } from "node:tls";
import { promisify } from "node:util";
import { brotliDecompress, gunzip, inflate, inflateRaw } from "node:zlib";
import { errorCode } from "../../base/problem.ts";
import { checkedAddress, ForbiddenAddress, guardedLookup } from "./address.ts";
import { trustedContext } from "./certificates.ts";
import { ProxyRefused } from "./faults.ts";
import { bareHost, portOf, proxyFor } from "./proxy.ts";
import { askProxy, tunnel } from "./tunnel.ts";

export const MAX_PAGE_BYTES = 10 * 1024 * 1024;
const HEADER_BYTES = 1 << 17;

export class TooLarge extends Error {}
export class BadEncoding extends Error {}

const HEADERS = {
  "user-agent": "Mozilla/5.0 (compatible; Memex)",
  "accept-encoding": "gzip, deflate, br",
};

/** Which addresses may be reached; null for any. */
export type AddressFilter = ((address: string) => boolean) | null;

function responseTo(sent: ClientRequest): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => sent.on("response", resolve).on("error", reject));
}

async function throughProxy(
  url: URL,
  proxy: URL,
  accept: string,
  allows: AddressFilter,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const [host, secure] = [bareHost(url), url.protocol === "https:"];
  const options = { headers: { ...HEADERS, accept, host: url.host }, signal, maxHeaderSize: HEADER_BYTES };
  const path = url.pathname + url.search;
  if (!secure && !allows) {
    const response = await responseTo(askProxy(proxy, { ...options, path: url.origin + path }).end());
    if (response.statusCode !== 407) return response;
    response.destroy();
    throw new ProxyRefused(407);
  }
  const socket = await tunnel(proxy, allows ? await checkedAddress(host, allows, signal) : host, portOf(url), signal);
  const servername = isIP(host) ? undefined : host;
  const createConnection = (): Socket =>
    secure ? connect({ socket, host, servername, secureContext: trustedContext() }) : socket;
  return responseTo(getHttp({ ...options, path, createConnection }));
}

/** One GET on a connection of its own, with no cookie or referrer. */
export async function request(
  url: URL,
  accept: string,
  allows: AddressFilter,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  // A literal address is dialled without a lookup.
  const host = bareHost(url);
  if (isIP(host) && allows && !allows(host)) throw new ForbiddenAddress();
  const proxy = proxyFor(url);
  if (proxy) return throughProxy(url, proxy, accept, allows, signal);
  const lookup = allows ? guardedLookup(allows) : undefined;
  const options = { headers: { ...HEADERS, accept }, agent: false, lookup, signal, maxHeaderSize: HEADER_BYTES };
  if (url.protocol === "http:") return responseTo(getHttp(url, options));
  const secure = { ...options, secureContext: trustedContext() };
  return responseTo(getHttps(url, secure));
}

async function decompress(bytes: Buffer, coding: string): Promise<Buffer> {
  // Some servers send "deflate" without its zlib header.
  const wrapped = bytes.length > 1 && bytes.readUInt16BE() % 31 === 0 && (bytes.readUInt8() & 15) === 8;
  const method = coding === "gzip" ? gunzip : coding === "br" ? brotliDecompress : wrapped ? inflate : inflateRaw;
  try {
    return await promisify<Buffer, { maxOutputLength: number }, Buffer>(method)(bytes, {
      maxOutputLength: MAX_PAGE_BYTES,
    });
  } catch (error) {
    throw errorCode(error) === "ERR_BUFFER_TOO_LARGE" ? new TooLarge() : new BadEncoding();
  }
}

/** The body, which must fit the limit both as sent and when inflated. */
export async function readBody(response: IncomingMessage): Promise<Buffer> {
  if (Number(response.headers["content-length"]) > MAX_PAGE_BYTES) throw new TooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_PAGE_BYTES) throw new TooLarge();
    chunks.push(chunk);
  }
  let body: Buffer = Buffer.concat(chunks);
  const codings =
    response.headers["content-encoding"]?.toLowerCase().match(/\b(gzip|deflate|br|zstd|compress)\b/g) ?? [];
  if (codings.length > 2) throw new BadEncoding();
  for (const coding of size > 0 ? codings.toReversed() : []) body = await decompress(body, coding);
  return body;
}
