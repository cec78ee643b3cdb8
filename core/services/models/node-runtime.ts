// Electron's allocator aborts on an aligned allocation over 1 GiB (electron/electron#44291), also in a utility process
// and with ELECTRON_RUN_AS_NODE. A model's weights are such an allocation, so native engines run on a real Node.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../../base/package-files.ts";

/** Written by the build. The desktop starts a checkout's app at login without npm, so a variable would not do. */
export const NODE_RECORD = "dist/node-path";

export interface NodeCommand {
  readonly executable: string;
  readonly script: string;
}

/** How to run one of Memex's scripts on a real Node: this one, the package's own, or the one that built the checkout. */
export function onRealNode(script: string): NodeCommand {
  if (!process.versions.electron) return { executable: process.execPath, script };
  const root = packageFile(".");
  if (root.endsWith(".asar")) {
    const executable = join(root, "..", "node", process.platform === "win32" ? "node.exe" : "node");
    // Only Electron can read an asar.
    return { executable, script: script.replace(root, () => `${root}.unpacked`) };
  }
  const record = packageFile(NODE_RECORD);
  const recorded = existsSync(record) ? readFileSync(record, "utf8") : "";
  // A version manager may have removed that one since.
  return { executable: existsSync(recorded) ? recorded : "node", script };
}
