import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { app, protocol, session, shell, type WebPreferences } from "electron";
import { packageFile } from "../core/base/package-files.ts";
import { Problem } from "../core/base/problem.ts";
import { MAX_ATTACHMENT_BYTES } from "../core/vault/source.ts";
import type { Vault } from "../core/vault/vault.ts";

export const APP_ORIGIN = "memex://app";

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export const SAFE_PREFERENCES: WebPreferences = {
  preload: packageFile("dist/preload.cjs"),
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  webviewTag: false,
  // Chromium's spelling checker downloads its dictionaries from Google.
  spellcheck: false,
};

const IMAGES: Readonly<Record<string, string>> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".avif": "image/avif",
  ".bmp": "image/bmp",
  ".svg": "image/svg+xml",
};

/** An image that a note links to, if it is inside the folder. An SVG in an <img> runs no script and loads nothing. */
async function serveImage({ searchParams }: URL, vault: Vault): Promise<Response> {
  const { linkedFile } = await import("../core/notes/links/linked-file.ts");
  const file = await linkedFile(vault, { target: searchParams.get("link") ?? "" }, searchParams.get("from") ?? "");
  const type = file && IMAGES[extname(file).toLowerCase()];
  if (!type || (vault.stat(file)?.size ?? 0) > MAX_ATTACHMENT_BYTES) return new Response(null, { status: 404 });
  return new Response(await readFile(vault.path(file)), {
    headers: { "Content-Type": type, "Content-Security-Policy": "default-src 'none'" },
  });
}

async function serve({ url }: Request): Promise<Response> {
  const path = url.startsWith(APP_ORIGIN) ? /^(?:\/assets)?\/[\w.-]+$/.exec(url.slice(APP_ORIGIN.length))?.[0] : null;
  const type = path && TYPES[extname(path)];
  const body = type && (await readFile(packageFile(`dist/renderer${path}`)).catch(() => null));
  if (!body) return new Response(null, { status: 404 });
  const headers = { "Content-Type": type, "Content-Security-Policy": POLICY, "X-Content-Type-Options": "nosniff" };
  return new Response(body, { headers });
}

/** Windows show only the app's own pages, and reach nothing else. Call this before the app is ready. */
export function confineWindows(openVault: () => Promise<Vault>): void {
  protocol.registerSchemesAsPrivileged([{ scheme: "memex", privileges: { standard: true, secure: true } }]);
  app.on("web-contents-created", (_event, contents) => {
    contents.on("will-frame-navigate", (event) => event.preventDefault());
    contents.on("will-attach-webview", (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: "deny" }));
  });
  app.once("ready", () => {
    const { defaultSession } = session;
    protocol.handle("memex", async (request) =>
      request.url.startsWith(`${APP_ORIGIN}/image?`)
        ? serveImage(new URL(request.url), await openVault())
        : serve(request),
    );
    defaultSession.setSpellCheckerLanguages([]);
    defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
    defaultSession.setPermissionCheckHandler(() => false);
    defaultSession.webRequest.onBeforeRequest(({ url }, answer) =>
      answer({ cancel: !url.startsWith(`${APP_ORIGIN}/`) }),
    );
  });
}

export async function openLink(link: string): Promise<void> {
  if (!/^(?:https?:\/\/|mailto:)/i.test(link) || !URL.canParse(link)) {
    throw new Problem("unsafe-link", "Memex opens only web and mail links.", "Follow this one from your editor.");
  }
  await shell.openExternal(new URL(link).href);
}
