import { hasConsent, mayAutomate } from "../core/notes/consent.ts";
import { pauseLoops } from "../core/base/pacer.ts";
import { CLIP_CHANNEL } from "../core/notes/captures/clip.ts";
import type { Desktop } from "./app-calls.ts";
import type { Draft } from "./preferences.ts";
import { runUnattended } from "./unattended.ts";

/** Resolves once the text is on disk. With `now`, filing starts then, unless automation is paused. */
export async function saveCapture(
  { session, status }: Desktop,
  {
    text,
    kind,
    keep,
    clipped,
    now,
    todos = [],
    attach,
    transcribed,
  }: Draft & { now: boolean; todos?: number[]; attach?: string[] },
): Promise<{ id: string }> {
  // Someone who captures before finishing the first run gets the folder that it proposes.
  if (
    status.state.setup &&
    status.state.fault?.code === "no-folder" &&
    !hasConsent(session.memex) &&
    (text.trim() || attach?.length)
  ) {
    // If the folder cannot be made, the capture waits in its log and says why.
    await session.run("init", {}).catch(() => {});
    session.wake();
  }
  // Typing is over, and a loop that rests may hold a lock that the capture needs.
  pauseLoops(0);
  const { id, waiting } = await session.run("capture", {
    text,
    task: kind === "task",
    journal: kind === "journal",
    keep,
    attach,
    transcribed: transcribed?.length ? transcribed : undefined,
    channel: clipped ? CLIP_CHANNEL : undefined,
  });
  // The note is safe by now, so a fault here must not make the popup offer to save it again.
  const added: string[] = [];
  if (todos.length > 0) {
    await runUnattended(session, "The to-dos were not added", async () => {
      added.push(...(await session.run("todos", { id, only: todos })).tasks.map((task) => task.id));
    });
  }
  if (now && !waiting && !status.state.fault && mayAutomate(session.memex, "file")) {
    void runUnattended(session, "Not filed yet", async () => {
      for (const each of [...added, id]) await session.run("compile", { id: each });
    });
  }
  return { id };
}
