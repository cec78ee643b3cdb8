import { isReminder, type Notice } from "../core/base/events.ts";
import type { Desktop } from "./app-calls.ts";
import type { Destination } from "./contract.ts";
import { showNotification } from "./notifications.ts";

const MODEL_FAULTS = new Set<Notice["cause"]>([
  "no-model",
  "model-missing",
  "model-damaged",
  "model-unknown",
  "model-down",
  "model-failed",
]);

function isAboutModels({ kind, cause }: Notice): boolean {
  return kind === "not-installed" || kind === "model-offer" || kind === "reread-offer" || MODEL_FAULTS.has(cause);
}

/** Shows each notice as a notification, and keeps those that need the user until they are read. */
export function deliverNotices({ session, status, windows, troubles }: Desktop): void {
  const downloading = (): boolean => status.state.work.some(({ name }) => name === "model pull");
  session.events.on("notice", (given) => {
    if (isReminder(given)) {
      const open = (): void => windows.showMain({ view: "agenda", today: true, reminder: given.task });
      const failed = (): void => {
        troubles.report("notifications");
        // Notices are told apart by their bodies, and two tasks can be due at one time.
        status.remember({ ...given, body: `${given.title}: ${given.body}` });
      };
      return showNotification(given, { clicked: open, failed }, given.kind !== "morning");
    }
    // Until a folder is adopted, that is why sync waits, and the tray and the window say so already.
    if (given.kind === "sync-paused" && !status.state.adopted) return;
    // Someone who is downloading a model needs no advice to download it.
    const answered = downloading() && given.cause === "model-missing";
    const notice: Notice = answered
      ? { ...given, level: "info", body: "Memex carries on once the model has downloaded." }
      : given;
    // A burst of captures can meet the same obstacle once for each.
    const isRepeat =
      !notice.action && notice.level === "attention" && status.state.attention.some(({ body }) => body === notice.body);
    if (notice.level === "attention") status.remember(notice);
    if (isRepeat) return;
    const destination: Destination = isAboutModels(given)
      ? { view: "settings", section: "models" }
      : { view: "activity", action: notice.action };
    showNotification(notice, {
      clicked: () => windows.showMain(destination),
      failed: () => troubles.report("notifications"),
    });
  });

  // What was said of the models is out of date once others are chosen, or a download starts.
  let [was, chosen] = [false, ""];
  const forget = (): void =>
    status.update({ attention: status.state.attention.filter((notice) => !isAboutModels(notice)) });
  status.onChange(() => {
    const started = downloading() && !was;
    was = downloading();
    if (started) forget();
  });
  session.events.on("changed", (files) => {
    const now =
      files.length === 0 && !status.state.fault
        ? JSON.stringify([session.memex.settings.models, session.memex.settings.remote?.url])
        : chosen;
    if (now !== chosen) forget();
    chosen = now;
  });
}
