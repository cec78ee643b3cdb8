import { Argument, Command as Program, CommanderError } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { type CommandName, commands } from "../../app/command-table.ts";
import type { Invocation } from "../process/invocation.ts";
import { addTableCommand } from "./table-commands.ts";

/** Parses the arguments and runs the command that they name. Returns the exit code. */
export async function runProgram(invocation: Invocation, args: readonly string[]): Promise<number> {
  let exitCode = 0;
  const program = new Program("memex")
    .description("Look after a folder of Org files: capture, file, distill, search and sync.")
    .version(manifest.version)
    .option("--json", "print JSON instead of text")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help to see the usage. Put -- before a text that starts with a dash.")
    .exitOverride();

  for (const name of Object.keys(commands) as CommandName[]) {
    addTableCommand(program, name, commands[name], invocation, (code) => (exitCode = code));
  }
  program
    .command("watch")
    .description("Do the app's background work, with no window")
    .action(async () => (await import("./watch.ts")).watch(invocation, program.opts().json === true));
  program
    .command("mcp")
    .description("Serve your notes to other assistants over MCP, private ones left out")
    .option("--config", "print the entry for a client's settings instead, with absolute paths")
    .action(async ({ config }: { config?: boolean }) =>
      config
        ? (await import("../mcp/client-config.ts")).printClientConfig(invocation)
        : (await import("../mcp/serve.ts")).serveMcp(invocation),
    );
  program
    .command("serve")
    .description("Serve every command to an editor over JSON-RPC on standard input and output")
    .action(async () => (await import("../serve/serve.ts")).serveEditor(invocation));
  program
    .command("show")
    .description("Open one of the app's windows, for a shortcut set in your desktop's own settings")
    .addArgument(new Argument("<window>").choices(["capture", "voice", "search", "new", "journal"]))
    .action(async (window: string) => {
      await (await import("../../services/desktop/app-launch.ts")).showWindow(invocation.env, window);
      if (program.opts().json) invocation.terminal.json({ window });
    });

  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    throw error;
  }
}
