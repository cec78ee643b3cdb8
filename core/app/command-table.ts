import type { z } from "zod";
import { captureCommands } from "../features/capture/commands.ts";
import { compileCommands } from "../features/filing/commands.ts";
import { doctorCommands } from "../features/setup/doctor-commands.ts";
import { folderCommands } from "./adopt/commands.ts";
import { historyCommands } from "../features/history/commands.ts";
import { createJob, type Job } from "../base/job.ts";
import { modelCommands } from "../features/setup/model-commands.ts";
import type { Memex } from "./open/open.ts";
import { Problem } from "../base/problem.ts";
import { scribeCommands } from "../features/distill/commands.ts";
import { searchCommands } from "../features/search/commands.ts";
import { settingsCommands } from "../features/setup/settings-commands.ts";
import { syncCommands } from "../features/sync/commands.ts";
import { taskCommands } from "../features/tasks/commands.ts";
import type { Command } from "../features/command.ts";

/** A name with a space, such as `model pull`, is a subcommand. */
export const commands = {
  ...folderCommands,
  ...captureCommands,
  ...compileCommands,
  ...scribeCommands,
  ...taskCommands,
  ...searchCommands,
  ...historyCommands,
  ...syncCommands,
  ...modelCommands,
  ...settingsCommands,
  ...doctorCommands,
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
