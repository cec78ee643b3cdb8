// Serves the pictures and recordings that a note links to.
import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import { mediaType } from "../core/formats/media-types.ts";
import { MAX_ATTACHMENT_BYTES } from "../core/vault/source.ts";
import type { Vault } from "../core/vault/vault.ts";

/**
 * Only files inside the folder. An SVG in an <img> runs no script and loads nothing. A player asks for ranges in order
 * to seek, so a recording of any length takes little memory.
 */
export async function serveAttachment({ url, headers }: Request, vault: Vault): Promise<Response> {
  const { searchParams } = new URL(url);
  const { linkedFile } = await import("../core/notes/links/linked-file.ts");
  const link = { target: searchParams.get("link") ?? "", ...(searchParams.has("wiki") && { syntax: "wiki" as const }) };
  const file = await linkedFile(vault, link, searchParams.get("from") ?? "");
  const [type, size] = [file && mediaType(file), (file && vault.stat(file)?.size) || 0];
  if (!file || !type || size === 0 || (type.startsWith("image") && size > MAX_ATTACHMENT_BYTES))
    return new Response(null, { status: 404 });
  const [range, from = "0", to = ""] = /^bytes=(\d+)-(\d*)$/.exec(headers.get("Range") ?? "") ?? [];
  const [start, end] = [Number(from), Math.min(to ? Number(to) : Infinity, size - 1)];
  if (start > end) return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${size}` } });
  return new Response(Readable.toWeb(createReadStream(vault.path(file), { start, end })) as ReadableStream, {
    status: range ? 206 : 200,
    headers: {
      "Content-Type": type,
      "Content-Length": String(end - start + 1),
      "Accept-Ranges": "bytes",
      "Content-Security-Policy": "default-src 'none'",
      ...(range && { "Content-Range": `bytes ${start}-${end}/${size}` }),
    },
  });
}
