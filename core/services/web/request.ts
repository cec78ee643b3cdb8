import { get as getHttp, type IncomingMessage } from "node:http";
import { get as getHttps } from "node:https";
import { isIP } from "node:net";
import { promisify } from "node:util";
import { brotliDecompress, gunzip, inflate, inflateRaw } from "node:zlib";
import { errorCode } from "../../base/problem.ts";
import { ForbiddenAddress, guardedLookup } from "./address.ts";

export const PAGE_BYTES = 10 * 1024 * 1024;

export class TooLarge extends Error {}
export class BadEncoding extends Error {}

const HEADERS = {
  "user-agent": "Mozilla/5.0 (compatible; Memex)",
  accept: "text/html,application/xhtml+xml,text/plain;q=0.9,*/*;q=0.1",
  "accept-encoding": "gzip, deflate, br",
};

/** One GET on a connection of its own, with no cookie or referrer. */
export function request(url: URL, allows: (address: string) => boolean, signal: AbortSignal): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    // A literal address is dialled without a lookup.
    const host = url.hostname.replace(/^\[|\]$/g, "");
    if (isIP(host) && !allows(host)) throw new ForbiddenAddress();
    const get = url.protocol === "https:" ? getHttps : getHttp;
    const options = { headers: HEADERS, agent: false, lookup: guardedLookup(allows), signal, maxHeaderSize: 1 << 17 };
    get(url, options, resolve).on("error", reject);
  });
}

async function decompress(bytes: Buffer, coding: string): Promise<Buffer> {
  // Some servers send "deflate" without its zlib header.
  const wrapped = bytes.length > 1 && bytes.readUInt16BE() % 31 === 0 && (bytes.readUInt8() & 15) === 8;
  const method = coding === "gzip" ? gunzip : coding === "br" ? brotliDecompress : wrapped ? inflate : inflateRaw;
  try {
    return await promisify<Buffer, { maxOutputLength: number }, Buffer>(method)(bytes, { maxOutputLength: PAGE_BYTES });
  } catch (error) {
    throw errorCode(error) === "ERR_BUFFER_TOO_LARGE" ? new TooLarge() : new BadEncoding();
  }
}

/** The body, which must fit the limit both as sent and when inflated. */
export async function readBody(response: IncomingMessage): Promise<Buffer> {
  if (Number(response.headers["content-length"]) > PAGE_BYTES) throw new TooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > PAGE_BYTES) throw new TooLarge();
    chunks.push(chunk);
  }
  let body: Buffer = Buffer.concat(chunks);
  const codings =
    response.headers["content-encoding"]?.toLowerCase().match(/\b(gzip|deflate|br|zstd|compress)\b/g) ?? [];
  if (codings.length > 2) throw new BadEncoding();
  for (const coding of size > 0 ? codings.toReversed() : []) body = await decompress(body, coding);
  return body;
}
