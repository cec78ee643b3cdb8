import { Problem } from "../../base/problem.ts";
import { HF_TOKEN_HINT } from "../../services/models/download.ts";
import { catalogueModel, fileAddress, hubAddress } from "../../services/models/pull.ts";
import { READS_SYSTEM_STORE } from "../../services/web/certificates.ts";
import { networkFault, CERTIFICATE_CURE } from "../../services/web/faults.ts";
import { proxyAwareFetch } from "../../services/web/fetch.ts";
import { chosenProxy, proxyFor } from "../../services/web/proxy.ts";
import { type Check, note, ok } from "./doctor-check.ts";

const TIMEOUT_MS = 15_000;

/** It asks the network only where the user has set a proxy or a mirror, and then for one file's headers. */
export const network: Check = async (_memex, job) => {
  const odd = ["https:", "http:"]
    .map((protocol) => chosenProxy(protocol, process.env))
    .find((one) => one?.url === null);
  if (odd) return note(`${odd.variable} is not an http(s) proxy, so it is not used. Set it to http://HOST:PORT.`);
  const hub = new URL(hubAddress());
  const proxy = proxyFor(hub);
  if (!proxy && !process.env.HF_ENDPOINT) {
    const direct = "no proxy is used; if your network needs one, set HTTPS_PROXY";
    return ok(
      READS_SYSTEM_STORE ? `${direct}. The system's certificates are trusted` : `${direct}. ${CERTIFICATE_CURE}`,
    );
  }
  const model = catalogueModel("ms-marco-minilm");
  const signal = AbortSignal.any([job.signal, AbortSignal.timeout(TIMEOUT_MS)]);
  const way = proxy ? ` through the proxy at ${proxy.host}` : "";
  const url = fileAddress(hubAddress(), model, model.files[0].name);
  const { status } = await proxyAwareFetch(url, { method: "HEAD", signal }).catch((error: unknown) => {
    job.signal.throwIfAborted();
    const { cause, cure } = networkFault(error, hub) ?? {
      cause: `it does not answer${way}`,
      cure: "Check the connection.",
    };
    throw new Problem("offline", `Models cannot be downloaded from ${hub.host}: ${cause}.`, cure);
  });
  if (status === 429)
    return note(`${hub.host} is limiting requests from your network, so downloads wait. ${HF_TOKEN_HINT}`);
  if (status >= 400)
    return note(`${hub.host} answers ${status}${way}. Try another network, or a mirror in HF_ENDPOINT.`);
  return ok(`${hub.host} answers${way}`);
};
