import { expect, test } from "vitest";
import { editorCommand, openInEditor } from "../../../core/services/desktop/open-editor.ts";
import { eventually, testSandbox } from "../../support/test-sandbox.ts";

const using = (editor: string) => ({ editor, environment: process.env });

test.each([
  ["emacs", ["emacsclient", "--no-wait", "--alternate-editor=emacs", "+12", "/n/a b.org"]],
  ["VSCode", ["code", "--goto", "/n/a b.org:12"]],
  ["kitty -e nvim +{line} {file}", ["kitty", "-e", "nvim", "+12", "/n/a b.org"]],
  ['"C:\\Program Files\\ed.exe" --at="{file}:{line}"', ["C:\\Program Files\\ed.exe", "--at=/n/a b.org:12"]],
  ["gedit", ["gedit", "/n/a b.org"]],
  ["system", null],
])("%s opens the file at its line", (editor, command) => {
  expect(editorCommand(using(editor), "/n/a b.org", 12)).toEqual(command);
});

test("a file name reaches the editor as it is, whatever a shell would make of it", async () => {
  const script = "require('fs').writeFileSync(__dirname + '/args.json', JSON.stringify(process.argv.slice(2)))";
  const sandbox = await testSandbox({ files: { "editor.cjs": script } });
  const path = sandbox.path("$(echo a); '{line}' $&.org");
  const editor = `"${process.execPath}" "${sandbox.path("editor.cjs")}" +{line} {file}`;
  expect(await openInEditor(using(editor), path, 3)).toBe(true);
  await eventually(() => expect(JSON.parse(sandbox.read("args.json"))).toEqual(["+3", path]));
});

test("the system's default is left to the host", async () => {
  expect(await openInEditor(using("system"), "/n/a.org", 1)).toBe(false);
});

test.each([
  ["/no/such/editor {file}", /was not found/],
  ["false", /exit code 1/],
  ['"vim {file}', /quote that is not closed/],
])("%s fails with its cause", async (editor, cause) => {
  await expect(openInEditor(using(editor), "/n/a.org", 1)).rejects.toThrow(cause);
});
