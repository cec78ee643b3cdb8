import { spawn } from "node:child_process";
import { join } from "node:path";
import { Problem } from "../../base/problem.ts";
import type { Settings } from "../../settings/types.ts";

type EditorSettings = Pick<Settings, "editor" | "environment">;

/** An editor that fails says so at once; one that is still running after this long has opened. */
const STARTING_MS = 1500;
const CURE = "Choose another editor in Settings, or set MEMEX_EDITOR.";

/** Splits on spaces outside quotes. A backslash is plain, so that Windows paths need no escapes. */
function wordsOf(command: string): string[] {
  if (/["']/.test(command.replaceAll(/"[^"]*"|'[^']*'/g, ""))) {
    throw new Problem("bad-setting", "The editor command has a quote that is not closed.", CURE);
  }
  return (command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) =>
    word.replaceAll(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );
}

function template({ editor, environment }: EditorSettings): string[] | null {
  switch (editor.toLowerCase()) {
    case "system":
      return null;
    case "emacs":
      return ["emacsclient", "--no-wait", "--alternate-editor=emacs", "+{line}", "{file}"];
    case "vscode": {
      // On Windows `code` is a batch file, which only a shell can run.
      const windows = join(environment.LOCALAPPDATA ?? "", "Programs", "Microsoft VS Code", "Code.exe");
      return [process.platform === "win32" ? windows : "code", "--goto", "{file}:{line}"];
    }
    default:
      return editor.includes("{file}") ? wordsOf(editor) : [...wordsOf(editor), "{file}"];
  }
}

/** The program and arguments that open an absolute path at a line; null for the system's default application. */
export function editorCommand(settings: EditorSettings, path: string, line: number): string[] | null {
  const fill = (word: string): string =>
    word.replaceAll(/\{file\}|\{line\}/g, (slot) => (slot === "{file}" ? path : String(line)));
  return template(settings)?.map(fill) ?? null;
}

/** Opens a file in the user's editor, with no shell between. False means that the host should use the system's default. */
export function openInEditor(settings: EditorSettings, path: string, line: number): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const [program, ...args] = editorCommand(settings, path, line) ?? [];
    if (program === undefined) return resolve(false);
    const child = spawn(program, args, { detached: true, stdio: "ignore", env: settings.environment });
    const timer = setTimeout(() => resolve(true), STARTING_MS);
    const end = (fault: string | null): void => {
      clearTimeout(timer);
      if (fault) reject(new Problem("editor-failed", `The editor ${program} ${fault}.`, CURE));
      else resolve(true);
    };
    child.on("error", () => end("was not found or could not start"));
    child.on("exit", (code) => end(code ? `stopped with exit code ${code}` : null));
    child.unref();
  });
}
