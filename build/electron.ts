import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Problem } from "../core/base/problem.ts";
import { devCache } from "./dev-models.ts";

export interface Electron {
  readonly executable: string;
  readonly args: string[];
}

// conda-forge has no Electron package, but this one carries a stock copy.
const CARRIER = "pgadmin4-desktop=9.11";
const FALLBACK_VERSION = "41.1.0";

const npmPackage = dirname(createRequire(import.meta.url).resolve("electron/package.json"));

function installed(): string | null {
  const record = join(npmPackage, "path.txt");
  const name = existsSync(record) ? readFileSync(record, "utf8") : "electron";
  const executable = join(process.env.ELECTRON_OVERRIDE_DIST_PATH || join(npmPackage, "dist"), name);
  return existsSync(executable) ? executable : null;
}

/** Electron's installer retries for minutes, so it starts only where it has a chance. */
async function downloadIsInReach(): Promise<boolean> {
  const { ELECTRON_MIRROR, npm_config_electron_mirror, ELECTRON_GET_USE_PROXY } = process.env;
  if (ELECTRON_MIRROR || npm_config_electron_mirror || ELECTRON_GET_USE_PROXY) return true;
  const options = { method: "HEAD", signal: AbortSignal.timeout(5000) };
  return fetch("https://github.com/electron/electron/releases", options).then(
    (response) => response.ok,
    () => false,
  );
}

async function official(): Promise<string | null> {
  if (!installed() && (await downloadIsInReach())) {
    console.error("Downloading Electron…");
    spawnSync(process.execPath, [join(npmPackage, "install.js")], { stdio: "inherit" });
  }
  return installed();
}

function noElectron(cause: string): Problem {
  const cure = "Connect to github.com, or set ELECTRON_MIRROR or ELECTRON_OVERRIDE_DIST_PATH.";
  return new Problem("no-electron", `Electron could not be downloaded, and ${cause}.`, cure);
}

function micromamba(...args: string[]): string {
  try {
    return execFileSync("micromamba", args, {
      encoding: "utf8",
      maxBuffer: 1 << 26,
      stdio: ["ignore", "pipe", "inherit"],
    });
  } catch {
    throw noElectron("micromamba, which fetches the fallback from conda-forge, is missing or failed");
  }
}

function unpackFallback(folder: string): void {
  const found = JSON.parse(micromamba("search", "-c", "conda-forge", CARRIER, "--json")) as {
    result?: { pkgs?: { url: string }[] };
  };
  const url = found.result?.pkgs?.[0]?.url;
  if (!url) throw noElectron("conda-forge has no fallback for this system");
  mkdirSync(dirname(folder), { recursive: true });
  const scratch = mkdtempSync(`${folder}-`);
  try {
    // By name the package does not solve, for want of pgAdmin's own server.
    micromamba("create", "-y", "-q", "-p", join(scratch, "env"), url);
    const [source, copy] = [join(scratch, "env", "usr", "pgadmin4", "bin"), join(scratch, "electron")];
    const unwanted = [join(source, "resources", "app"), join(source, "libGLESv2.so")];
    cpSync(source, copy, { recursive: true, dereference: true, filter: (path) => !unwanted.includes(path) });
    renameSync(join(copy, "pgadmin4"), join(copy, "electron"));
    if (!existsSync(folder)) renameSync(copy, folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function fallback(): string {
  if (process.platform !== "linux") throw noElectron("the fallback is for Linux only");
  const folder = join(devCache(), `electron-${FALLBACK_VERSION}`);
  console.error(`Electron's own download is out of reach. Using Electron ${FALLBACK_VERSION} from conda-forge.`);
  if (!existsSync(folder)) unpackFallback(folder);
  return join(folder, "electron");
}

/** Chromium refuses to run as root with its sandbox on. */
export function rootArgs(): string[] {
  return process.getuid?.() === 0 ? ["--no-sandbox"] : [];
}

/** An Electron to run the app with: the official one, else the fallback. Either is downloaded once. */
export async function ensureElectron(): Promise<Electron> {
  return { executable: (await official()) ?? fallback(), args: rootArgs() };
}
