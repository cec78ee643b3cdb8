import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { npm } from "./npm.ts";

/** Builds the Linux app and moves it under `parent`, where it cannot lean on the checkout's node_modules. */
export function packageApp(parent: string): string {
  npm(["run", "package", "--", "dir"]);
  const folder = join(parent, "Memex app");
  execFileSync("mv", [`release/linux${process.arch === "x64" ? "" : `-${process.arch}`}-unpacked`, folder]);
  return folder;
}
