// A memex as a release left it, unpacked at a new place and driven through the built command line.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { packageFile } from "../../core/base/package-files.ts";
import { sha256 } from "../../core/vault/source.ts";
import { testSandbox } from "../support/test-sandbox.ts";

const RELEASES = packageFile("test/fixtures/releases");

/** The commands, flags, JSON fields, settings and MCP tools that the last release offered. */
export const SURFACE = JSON.parse(readFileSync(join(RELEASES, "ce85415/surface.json"), "utf8"));

/** Each key path of a JSON value, as `hits[].file`. */
function keyPaths(value: unknown, at = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => keyPaths(item, `${at}[]`));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => {
    const path = at ? `${at}.${key}` : key;
    return [path, ...keyPaths(item, path)];
  });
}

/** `fields` gathers the key paths that each command and MCP tool answers with. */
export async function storedMemex(release: "8b29006" | "ce85415", fields = new Map<string, string[]>()) {
  const sandbox = await testSandbox({ init: false, env: { TZ: "UTC", MEMEX_FETCH: "off", MEMEX_USER: undefined } });
  const { home, dir } = sandbox;
  execFileSync("tar", ["--no-same-owner", "-xzf", join(RELEASES, release, "stored.tar.gz"), "-C", home]);
  // The state is named after the folder's real path, and a token expires by its file's age.
  const state = join(home, "states", sha256(dir).slice(0, 16));
  mkdirSync(join(home, "states"));
  renameSync(join(home, "state"), state);
  const proposals = join(state, "proposals");
  for (const name of existsSync(proposals) ? readdirSync(proposals) : []) {
    utimesSync(join(proposals, name), new Date(), new Date());
  }
  Object.assign(sandbox.env, { MEMEX_STATE_DIR: join(home, "states"), XDG_CONFIG_HOME: join(home, "config") });
  const manifest = JSON.parse(readFileSync(join(home, "manifest.json"), "utf8"));
  const see = (name: string, paths: string[]) => fields.set(name, [...(fields.get(name) ?? []), ...paths]);

  async function json(command: string, args: string[] = [], env = {}) {
    const value = (await sandbox.cli([...command.split(" "), ...args, "--json"], { env })).json;
    const failed = "error" in value;
    see(
      failed ? "(failure)" : command,
      keyPaths(value).filter((path) => path.startsWith("error") === failed),
    );
    return value;
  }

  async function mcp() {
    const client = new Client({ name: "compat", version: "1" });
    const env = sandbox.env as Record<string, string>;
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [packageFile("dist/memex.cjs"), "mcp"], env }),
    );
    onTestFinished(() => client.close());
    const call = async (name: string, input = {}): Promise<any> => {
      const { structuredContent = {} } = await client.callTool({ name, arguments: input });
      see(`mcp ${name}`, keyPaths(structuredContent));
      return structuredContent;
    };
    return { tools: (await client.listTools()).tools, call };
  }

  const text = (file: string) => (sandbox.has(file) ? sandbox.read(file) : "");
  return { sandbox, manifest, json, mcp, text };
}
