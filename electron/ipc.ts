import { ipcMain, type WebContents } from "electron";
import * as z from "zod";
import { type InputOf, isCommandName } from "../core/app/command-table.ts";
import { Problem } from "../core/base/problem.ts";
import { pauseLoops } from "../core/base/pacer.ts";
import { type AppCall, appCalls, type Desktop, POPUP_CALLS } from "./app-calls.ts";
import { CALL_CHANNEL, type Push, PUSH_CHANNEL, type Reply } from "./contract.ts";
import { APP_ORIGIN } from "./security.ts";

const requestShape = z.object({ id: z.number(), name: z.string(), input: z.unknown() });

/** Background work rests this long after a key in the popup, so that Enter does not find it in the way. */
const TYPING_MS = 1000;

/** These change the settings or the folder's standing, which must show before the window hears that they are done. */
const SETTLING: ReadonlySet<string> = new Set(["init", "settings set", "model use", "model pull", "clone"]);

/** The one channel from the windows: the command table, the app's own calls, and `cancel`. */
export function serveWindows(desktop: Desktop): void {
  const { session, windows } = desktop;
  const running = new Map<string, AbortController>();

  async function answer(sender: WebContents, { id, name, input }: z.output<typeof requestShape>): Promise<unknown> {
    if (name === "cancel") return running.get(`${sender.id} ${id}`)?.abort();
    if (Object.hasOwn(appCalls, name)) {
      const call: AppCall = appCalls[name as keyof typeof appCalls];
      const parsed = call.input.safeParse(input);
      if (!parsed.success) throw new Problem("usage", `The input of ${name} is not valid.`, "");
      return call.run(desktop, parsed.data, sender);
    }
    if (!isCommandName(name)) throw new Problem("usage", `There is no command ${name}.`, "");
    const control = new AbortController();
    const push = (message: Push): void => {
      if (!sender.isDestroyed()) sender.send(PUSH_CHANNEL, message);
    };
    const key = `${sender.id} ${id}`;
    running.set(key, control);
    try {
      return await session.run(name, input as InputOf<typeof name>, {
        signal: control.signal,
        found: (passages) => push({ type: "found", id, passages }),
      });
    } finally {
      running.delete(key);
      if (SETTLING.has(name)) {
        await session.reload();
        session.wake();
      }
    }
  }

  ipcMain.handle(CALL_CHANNEL, async ({ sender, senderFrame }, message: unknown): Promise<Reply> => {
    const request = requestShape.safeParse(message).data;
    const own = senderFrame === sender.mainFrame && senderFrame.origin === APP_ORIGIN;
    const window = own ? windows.nameOf(sender) : null;
    try {
      if (!request || !window || (window === "popup" && !POPUP_CALLS.has(request.name))) {
        throw new Problem("refused", "This page may not make that call.", "");
      }
      if (request.name === "capture preview") pauseLoops(TYPING_MS);
      return { value: await answer(sender, request) };
    } catch (error) {
      return { fault: session.faultOf(error) };
    }
  });
}
