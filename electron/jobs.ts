// The jobs that the user starts by name, from the tray or a window.
import { counted } from "../core/base/wording.ts";
import { showDistilled } from "../core/features/distill/report.ts";
import { showResult } from "../core/features/filing/receipt.ts";
import { inAppWords } from "./app-words.ts";
import type { Session } from "./session.ts";
import { syncWords } from "./status-words.ts";

interface Outcome {
  readonly text: string;
  /** The job's own notices have said it already. */
  readonly told: boolean;
}

export const JOBS = {
  compile: {
    label: "File inbox now",
    async run(session: Session): Promise<Outcome> {
      const result = await session.run("compile", {});
      const filed = new Set(result.filed.map(({ id }) => id)).size;
      const rest =
        filed > 0 && result.held.length + result.waiting.length === 0 ? "" : showResult({ ...result, filed: [] });
      const text = `${filed > 0 ? `Filed ${counted(filed, "capture")}.` : ""} ${rest}`.trim();
      return { text, told: filed + result.held.length + result.waiting.length > 0 };
    },
  },
  distill: {
    label: "Distill now",
    async run(session: Session, again = false): Promise<Outcome> {
      const result = await session.run("distill", { again });
      const { notes, suggestions, waiting, problems } = result;
      const found = [
        notes.length > 0 && `Distilled ${counted(notes.length, "idea")}.`,
        suggestions.length > 0 && `Suggested ${counted(suggestions.length, "note")}.`,
      ].filter(Boolean);
      const rest =
        waiting + problems.length > 0 || found.length === 0
          ? showDistilled(found.length > 0 ? { ...result, notes: [], suggestions: [], merges: [], read: 0 } : result)
          : "";
      return { text: [...found, inAppWords(rest, result.advice)].join(" ").trim(), told: rest === "" };
    },
  },
  sync: {
    label: "Sync now",
    async run(session: Session): Promise<Outcome> {
      const report = await session.run("sync", {});
      const reason = report.reason ?? (report.state === "local" ? "Add a remote in Settings to sync." : "");
      return { text: `${syncWords(report)}. ${inAppWords(reason, report.advice)}`.trim(), told: false };
    },
  },
};

/** Runs a job from the tray, which must never end in silence. */
export async function runJob(session: Session, name: keyof typeof JOBS): Promise<void> {
  const { text, told } = await JOBS[name].run(session);
  if (!told) session.events.emit("notice", { kind: "job-done", level: "info", title: JOBS[name].label, body: text });
}
