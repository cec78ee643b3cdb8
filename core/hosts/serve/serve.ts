// `memex serve`: the command table over JSON-RPC, for an editor that keeps one process. docs/emacs.md has the protocol.
import { once } from "node:events";
import {
  createMessageConnection,
  ErrorCodes,
  type Message,
  ResponseError,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-jsonrpc/node";
import type { ProblemCode } from "../../base/problem-codes.ts";
import { explain, isProblem } from "../../base/problem.ts";
import type { Invocation } from "../process/invocation.ts";
import { EditorSession } from "./session.ts";

/** JSON-RPC leaves this code to the server. The Problem's own is in `data`. */
const REFUSED = -32_000;

/** Emacs cannot parse a NUL, or half of a surrogate pair, and would wait for that reply for ever. */
function encode(message: Message): Promise<Uint8Array> {
  const json = JSON.stringify(message, (_key, value: unknown) =>
    typeof value === "string" ? value.replaceAll(/[\0\p{Cs}]/gu, "\uFFFD") : value,
  );
  return Promise.resolve(Buffer.from(json));
}

const RPC_CODES: Partial<Record<ProblemCode, number>> = {
  usage: ErrorCodes.InvalidParams,
  "unknown-command": ErrorCodes.MethodNotFound,
};

function failure(error: unknown): ResponseError<{ code: string }> {
  if (!isProblem(error)) {
    const message = "This is a bug in Memex; please report it, with the log that `memex doctor` names.";
    return new ResponseError(ErrorCodes.InternalError, message, { code: "bug" });
  }
  return new ResponseError(RPC_CODES[error.code] ?? REFUSED, explain(error), { code: error.code });
}

/** Serves until the editor closes standard input, or the process is told to end. */
export async function serveEditor({ env }: Invocation): Promise<void> {
  const connection = createMessageConnection(
    new StreamMessageReader(process.stdin),
    new StreamMessageWriter(process.stdout, { contentTypeEncoder: { name: "application/json", encode } }),
  );
  const ended = new AbortController();
  const end = (): void => ended.abort();
  const session = new EditorSession(env, (method, params) => {
    if (!ended.signal.aborted) connection.sendNotification(method, params).catch(end);
  });
  connection.onRequest((method, params) => session.request(method, params).catch(failure));
  connection.onNotification("cancel", (params: unknown) => session.cancel(params));
  connection.onClose(end);
  // Emacs hangs up on its processes as it exits.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, end);
  connection.listen();
  await once(ended.signal, "abort");
  await session.close();
  connection.dispose();
  process.stdin.destroy();
}
