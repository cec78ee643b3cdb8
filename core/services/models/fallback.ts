import { explain, isProblem, Problem } from "../../base/problem.ts";
import { ShutDown } from "./model-process.ts";
import type { Chat } from "../../base/model-types.ts";

/** A chat that tries the local model on every call, and hands the remote one only the calls that fail there. */
export function withFallback(local: Chat, remote: Chat): Chat {
  const either = async <T>(call: (chat: Chat) => Promise<T>): Promise<T> => {
    try {
      return await call(local);
    } catch (first) {
      if (!isProblem(first, "model-failed") || first instanceof ShutDown) throw first;
      return call(remote).catch((second: unknown) => {
        throw isProblem(second, "model-failed")
          ? new Problem("model-failed", `${first.message} ${explain(second)}`, "")
          : second;
      });
    }
  };
  return {
    ...local,
    countTokens: (text) => either((chat) => chat.countTokens(text)),
    weigh: (turns, options, call) => either((chat) => chat.weigh(turns, options, call)),
    generate: (request) => {
      let begun = false;
      const onText = (piece: string): void => {
        begun = true;
        request.onText?.(piece);
      };
      // A reply that has begun to show cannot be taken back, so its replacement is only returned.
      return either((chat) => chat.generate({ ...request, onText: begun || !request.onText ? undefined : onText }));
    },
  };
}
