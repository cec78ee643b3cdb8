// npm run demo: the whole job through the real CLI and real models, on a sample memex in a temporary folder.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageFile } from "../core/base/package-files.ts";
import { devModels } from "./dev-models.ts";

const root = mkdtempSync(join(tmpdir(), "memex-demo-"));
const dir = join(root, "memex");
// The user's own settings are neither read nor written.
const inherited = Object.entries(process.env).filter(([key]) => !key.startsWith("MEMEX_"));
const env = {
  ...Object.fromEntries(inherited),
  ...(await devModels()),
  MEMEX_DIR: dir,
  MEMEX_STATE_DIR: join(root, "state"),
  XDG_CONFIG_HOME: join(root, "config"),
};

function memex(...args: string[]): void {
  console.log(`\n$ memex ${args.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" ")}`);
  execFileSync(process.execPath, [packageFile("dist/memex.cjs"), ...args], { env, stdio: "inherit" });
}

function print(file: string): void {
  console.log(`\n──── ${file}\n${readFileSync(join(dir, file), "utf8").trimEnd()}`);
}

cpSync(packageFile("test/fixtures/sample"), dir, { recursive: true });
memex("init", "--adopt");
memex("capture", "so it turns out you should toast the risotto rice for 2 minutes before adding the stock, who knew");
memex("capture", "TODO Buy wood glue due:fri +Build_the_bookshelf");
memex("capture", "--journal", "Rain all day, so I stayed in and read.");
memex("model", "check");
memex("compile");
memex("distill");
memex("digest");

console.log('\n(An editor marks "Measure the alcove" as DONE.)');
const tasks = join(dir, "gtd.org");
writeFileSync(tasks, readFileSync(tasks, "utf8").replace("** NEXT Measure", "** DONE Measure"));
memex("promote");
memex("search", "daily reviews");
memex("ask", "How long should I toast risotto rice?");

for (const name of readdirSync(join(dir, "notes"))) print(`notes/${name}`);
print("gtd.org");
memex("log");
console.log(`\nThe sample memex is in ${dir}. Delete ${root} when you have seen enough.`);
