// What goes wrong on an office's network, and the cure.
import { errorCode } from "../../base/problem.ts";
import { READS_SYSTEM_STORE } from "./certificates.ts";
import { proxyFor } from "./proxy.ts";

export class ProxyRefused extends Error {
  readonly status: number;

  constructor(status: number) {
    super(`The proxy answered ${status}.`);
    this.status = status;
  }
}

export interface NetworkFault {
  /** To follow a colon. */
  readonly cause: string;
  readonly cure: string;
  /** Trying again soon would not help. */
  readonly lasting: boolean;
}

const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(?:VERIFY_LEAF|GET_ISSUER)|CERT_UNTRUSTED/;
export const CERTIFICATE_CURE = READS_SYSTEM_STORE
  ? "If your network inspects HTTPS, add its certificate to the system's, or name its PEM file in SSL_CERT_FILE, and restart Memex."
  : "If your network inspects HTTPS, name its certificate's PEM file in SSL_CERT_FILE, or use Node 22.15 or later, which reads the system's.";

function causesOf(error: unknown): Error[] {
  return error instanceof Error ? [error, ...causesOf(error.cause)] : [];
}

/** undici tells the status only in its words. */
function refusalOf(error: Error): number {
  return error instanceof ProxyRefused ? error.status : Number(/^Proxy [\w ]+ \((\d+)\)/.exec(error.message)?.[1] ?? 0);
}

/** Null unless a proxy or an unknown authority is behind the error. No message is quoted, as one may hold a password. */
export function networkFault(error: unknown, url: URL): NetworkFault | null {
  const causes = causesOf(error);
  const code = causes.map(errorCode).findLast(Boolean) ?? "";
  if (UNTRUSTED.test(code))
    return { cause: `its certificate is not trusted (${code})`, cure: CERTIFICATE_CURE, lasting: true };
  const proxy = proxyFor(url);
  if (!proxy) return null;
  const variable = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const status = causes.map(refusalOf).find(Boolean);
  const answered = `the proxy at ${proxy.host} answered ${status}`;
  if (status === 401 || status === 407) {
    return {
      cause: answered,
      cure: `Give it your login: ${variable}=http://USER:PASSWORD@${proxy.host}.`,
      lasting: true,
    };
  }
  if (status) {
    const cure = `Ask for ${url.hostname} to be allowed there, or add it to NO_PROXY.`;
    return { cause: answered, cure, lasting: status < 500 };
  }
  if (!/^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/.test(code))
    return null;
  return {
    cause: `the proxy at ${proxy.host} cannot be reached (${code})`,
    cure: `Check ${variable}.`,
    lasting: false,
  };
}
