import type { Notice } from "../../core/base/events.ts";
import { openPlace } from "../note/open.ts";
import { call } from "../ui/bridge.ts";
import { stampWords } from "../ui/dates.ts";
import { type Choice, pick } from "../ui/dialogs.svelte.ts";
import { attempt, say } from "../ui/toast.svelte.ts";
import { finish } from "./task-actions.ts";

/** What a click on a reminder leads to. */
export async function answerReminder(reminded: NonNullable<Notice["task"]>): Promise<void> {
  const task = await call("reminder task", reminded);
  const { target, key, file, line } = task;
  const snooze = async (until: string): Promise<void> => {
    const { until: stamp } = await call("snooze", { target, key, until });
    const action = { label: "Undo", keys: "Mod+Z", run: () => attempt(() => snooze("off")) };
    say(stamp ? { text: `Snoozed until ${stampWords(stamp)}.`, action } : { text: "Not snoozed." });
  };
  const choices = [
    ...(task.todo && task.editable ? [{ label: "Done", value: () => finish([task]) }] : []),
    { label: "Snooze for ten minutes", value: () => snooze("10m") },
    { label: "Snooze for an hour", value: () => snooze("1h") },
    { label: "Snooze until tomorrow", value: () => snooze("tomorrow") },
    { label: "Open", note: file, value: () => openPlace({ file, line }) },
  ];
  const create = (typed: string): Choice<() => Promise<unknown>> => ({
    label: `Snooze until ${typed}`,
    value: () => snooze(typed),
  });
  await (
    await pick<() => Promise<unknown>>({
      title: "Choose, or type when to be reminded again",
      heading: task.title,
      choices,
      create,
    })
  )?.();
}
