// `fetch` for addresses that the user chose. Node's own reads neither the proxy variables nor the system's certificates.
import type { Agent, Dispatcher, RequestInit, Response } from "undici";
import { trustedContext } from "./certificates.ts";
import { proxyFor, proxyLogin } from "./proxy.ts";

export type { Response } from "undici";

const agents = new Map<string, Agent>();

/** The way is chosen for each origin, so a redirect is judged afresh. */
export async function proxyAwareFetch(url: string, init: RequestInit): Promise<Response> {
  const { Agent, fetch, Pool, ProxyAgent } = await import("undici");
  const factory = (origin: string | URL): Dispatcher => {
    const target = new URL(origin);
    const proxy = proxyFor(target);
    const tls = [target, proxy].some((end) => end?.protocol === "https:") ? { secureContext: trustedContext() } : {};
    if (!proxy) return new Pool(origin, { connect: tls });
    // Proxies often allow a tunnel only to port 443.
    const proxyTunnel = target.protocol === "https:";
    return new ProxyAgent({
      uri: proxy.origin,
      headers: proxyLogin(proxy),
      proxyTunnel,
      requestTls: tls,
      proxyTls: tls,
    });
  };
  // The app learns of the login shell's variables after it has started.
  const route = Object.entries(process.env)
    .filter(([name]) => /_proxy$/i.test(name))
    .join();
  const dispatcher = agents.get(route) ?? new Agent({ factory });
  agents.set(route, dispatcher);
  return fetch(url, { ...init, dispatcher });
}
