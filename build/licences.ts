// The licences of the packages whose code or data is copied into dist/, where their own files no longer stand beside it.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "rolldown";

export const LICENCES = "dist/THIRD-PARTY-LICENSES.txt";

const RULE = `\n\n${"=".repeat(78)}\n`;
const folders = new Set<string>();

/** Records the package that a shipped file comes from. */
export function addLicenceOf(path: string): void {
  const folder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path.replaceAll("\\", "/"))?.[0];
  if (folder && existsSync(join(folder, "package.json"))) folders.add(folder);
}

export const collectLicences: Plugin = {
  name: "collect-licences",
  renderChunk: (_, { moduleIds }) => moduleIds.forEach(addLicenceOf),
};

function noticeOf(folder: string): string {
  const {
    name,
    version,
    license = "see below",
    homepage,
  } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as {
    [key: string]: string | undefined;
  };
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(?:licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  return [`${name} ${version} (${license}) ${homepage ?? ""}`.trim(), ...texts].join("\n\n");
}

export function writeLicences(): void {
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  writeFileSync(LICENCES, `${[readFileSync("docs/licences.md", "utf8").trim(), ...notices].join(RULE)}\n`);
}
