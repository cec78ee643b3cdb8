import { Notification } from "electron";
import type { Notice } from "../core/base/events.ts";
import { packageFile } from "../core/base/package-files.ts";

const MAX_BODY_LENGTH = 400;
const MAX_SHOWN = 4;
const MAX_REMINDERS = 50;

// A notification that is garbage collected no longer reports its click.
const shown: Notification[] = [];
const reminders: Notification[] = [];

/** Linux notification servers read the body as markup. */
function asText(body: string): string {
  const text = body.length > MAX_BODY_LENGTH ? `${body.slice(0, MAX_BODY_LENGTH).replace(/\p{Cs}$/u, "")}…` : body;
  if (process.platform !== "linux") return text;
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

interface Answers {
  readonly clicked: () => void;
  /** The system would not show it, as macOS will not for an unsigned app. */
  readonly failed: () => void;
}

/** A reminder sounds, and stays until it is answered. */
export function showNotification(
  { title, body }: Pick<Notice, "title" | "body">,
  { clicked, failed }: Answers,
  reminds = false,
): void {
  if (!Notification.isSupported()) return failed();
  const notification = new Notification({
    title,
    body: asText(body),
    silent: !reminds,
    timeoutType: reminds ? "never" : "default",
    icon: packageFile("dist/icons/window.png"),
  });
  notification.on("click", clicked).on("failed", failed).show();
  // A backlog that is being filed must not bury the screen.
  const [kept, most] = reminds ? [reminders, MAX_REMINDERS] : [shown, MAX_SHOWN];
  if (kept.push(notification) > most) kept.shift()?.close();
}
