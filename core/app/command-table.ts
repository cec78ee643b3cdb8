import type { z } from "zod";
import { createJob, type Job } from "../base/job.ts";
import { Problem } from "../base/problem.ts";
import { askCommands } from "../features/ask/commands.ts";
import { auditCommands } from "../features/audit/commands.ts";
import { calendarCommands } from "../features/calendars/commands.ts";
import { captureCommands } from "../features/capture/commands.ts";
import { changeCommands } from "../features/change/commands.ts";
import { importCommands } from "../features/change/import-commands.ts";
import type { Command } from "../features/command.ts";
import { distillCommands } from "../features/distill/commands.ts";
import { dropCommands } from "../features/drop/commands.ts";
import { editingCommands } from "../features/editing/commands.ts";
import { filingCommands } from "../features/filing/commands.ts";
import { historyCommands } from "../features/history/commands.ts";
import { pageCommands } from "../features/pages/commands.ts";
import { privacyCommands } from "../features/privacy/commands.ts";
import { reminderCommands } from "../features/reminders/commands.ts";
import { searchCommands } from "../features/search/commands.ts";
import { doctorCommands } from "../features/setup/doctor-commands.ts";
import { modelCommands } from "../features/setup/model-commands.ts";
import { outlineCommands } from "../features/setup/outline-commands.ts";
import { settingsCommands } from "../features/setup/settings-commands.ts";
import { speechCommands } from "../features/speech/commands.ts";
import { syncCommands } from "../features/sync/commands.ts";
import { taskCommands } from "../features/tasks/commands.ts";
import { editCommands } from "../features/tasks/edit-commands.ts";
import { versionCommands } from "../features/versions/commands.ts";
import { writingCommands } from "../features/writing/commands.ts";
import type { Memex } from "../notes/memex.ts";
import { folderCommands } from "./adopt/commands.ts";
import { joinedCommands } from "./joins/commands.ts";
import { promoteReceived } from "./joins/promote-received.ts";

/** A name with a space, such as `model pull`, is a subcommand. */
export const commands = {
  ...folderCommands,
  ...captureCommands,
  ...speechCommands,
  ...joinedCommands,
  ...dropCommands,
  ...filingCommands,
  ...distillCommands,
  ...taskCommands,
  ...editCommands,
  ...reminderCommands,
  ...calendarCommands,
  ...auditCommands,
  ...searchCommands,
  ...askCommands,
  ...pageCommands,
  ...changeCommands,
  ...writingCommands,
  ...editingCommands,
  ...importCommands,
  ...privacyCommands,
  ...historyCommands,
  ...versionCommands,
  ...syncCommands(promoteReceived),
  ...modelCommands,
  ...settingsCommands,
  ...doctorCommands,
  ...outlineCommands,
};

export type CommandName = keyof typeof commands;
export type InputOf<Name extends CommandName> = z.input<(typeof commands)[Name]["input"]>;
export type OutputOf<Name extends CommandName> = Awaited<ReturnType<(typeof commands)[Name]["run"]>>;

export function isCommandName(name: unknown): name is CommandName {
  return typeof name === "string" && Object.hasOwn(commands, name);
}

/** Checks the input and runs a command. Input of the wrong shape is a Problem `usage`. */
export async function runCommand<Name extends CommandName>(
  memex: Memex,
  name: Name,
  input: InputOf<Name>,
  job: Job = createJob(),
): Promise<OutputOf<Name>> {
  const row: Command = commands[name];
  const parsed = row.input.safeParse(input);
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => `${path.join(".") || name}: ${message}.`);
    throw new Problem("usage", faults.join(" "), `See \`memex ${name} --help\`.`);
  }
  if (!row.folderless) memex.vault.assertExists();
  return (await row.run(memex, parsed.data, job)) as OutputOf<Name>;
}
