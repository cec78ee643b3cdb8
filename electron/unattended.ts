import type { Session } from "./session.ts";

/** Runs work that no window waits for, such as a tray command. A failure becomes a notice with this title. */
export async function runUnattended(session: Session, failed: string, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    const { code, message, cure } = session.faultOf(error);
    if (code === "cancelled") return;
    const level = code === "busy" ? "info" : "attention";
    session.events.emit("notice", {
      kind: "job-failed",
      cause: code,
      level,
      title: failed,
      body: `${message} ${cure}`.trim(),
    });
  }
}
