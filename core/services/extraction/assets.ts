import { readFileSync } from "node:fs";
import { packageFile } from "../../base/package-files.ts";

/** Where the build puts the WebAssembly modules and the language data. */
export const ASSETS = "dist/extraction";

export function readAsset(name: string): Buffer<ArrayBuffer> {
  return readFileSync(packageFile(`${ASSETS}/${name}`));
}
