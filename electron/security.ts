import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { app, protocol, session, shell, type WebPreferences } from "electron";
import { packageFile } from "../core/base/package-files.ts";
import { Problem } from "../core/base/problem.ts";
import type { Vault } from "../core/vault/vault.ts";
import { serveAttachment } from "./attachments.ts";

export const APP_ORIGIN = "memex://app";

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; media-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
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
  protocol.registerSchemesAsPrivileged([
    { scheme: "memex", privileges: { standard: true, secure: true, stream: true } },
  ]);
  app.on("web-contents-created", (_event, contents) => {
    contents.on("will-frame-navigate", (event) => event.preventDefault());
    contents.on("will-attach-webview", (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: "deny" }));
  });
  app.once("ready", () => {
    const { defaultSession } = session;
    protocol.handle("memex", async (request) =>
      request.url.startsWith(`${APP_ORIGIN}/attachment?`)
        ? serveAttachment(request, await openVault())
        : serve(request),
    );
    defaultSession.setSpellCheckerLanguages([]);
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
