// Adopts a copy of each real Markdown vault, and measures backlinks and finding a note by its name.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { note, report } from "../bench/measure.ts";
import { Sandbox } from "../support/sandbox.ts";

const bare = (file: string): string => file.normalize("NFC").toLowerCase().replace(/\.md$/, "");

/** The notes that a file's wiki links lead to. It shares no code with Memex's resolver, which it is there to judge. */
function linkedFrom(file: string, text: string, files: readonly string[]): string[] {
  const prose = text.replaceAll(/^(```|~~~)[^]*?^\1|`[^`\n]*`/gm, "");
  return Array.from(prose.matchAll(/\[\[([^\]|#\n]+?)(?:\\?[|#][^\]\n]*)?\]\]/g)).flatMap(([, name = ""]) => {
    const wanted = bare(name.startsWith(".") ? posix.join(posix.dirname(file), name) : name.trim());
    const fitting = files
      .filter((other) => `/${bare(other)}`.endsWith(`/${wanted}`))
      .sort((a, b) => a.length - b.length);
    const near = fitting.find((other) => other.startsWith(`${posix.dirname(file)}/`));
    const to = fitting.find((other) => bare(other) === wanted) ?? near ?? fitting[0];
    return to && to !== file ? to : [];
  });
}

function reportShare(label: string, misses: readonly string[], total: number, target: number): void {
  const value = 1 - misses.length / total;
  const shown = [`${value.toFixed(3)} of ${total}`, ...misses.slice(0, 10)].join("\n          ");
  report(label, shown, `${target}`, value >= target);
}

async function measure(vault: string, env: Record<string, string>): Promise<void> {
  const box = await Sandbox.create({ init: false, env: { ...env, MEMEX_MODEL: "none", MEMEX_SYNC: "off" } });
  try {
    cpSync(vault, box.dir, { recursive: true });
    execFileSync("chmod", ["-R", "u+w", box.dir]);
    const files = readdirSync(box.dir, { recursive: true, encoding: "utf8" }).filter((file) =>
      /^[^.].*\.md$/.test(file),
    );
    await box.run("init", { adopt: true });
    box.memex = await box.open();
    await box.run("index", {});
    const links = files.flatMap((from) =>
      linkedFrom(from, readFileSync(box.path(from), "utf8"), files).map((to) => ({ from, to })),
    );
    const [lost, stray, second]: [string[], string[], string[]] = [[], [], []];
    for (const file of files) {
      const { backlinks } = await box.run("links", { target: file, limit: 500 });
      const [own, found] = [links.filter(({ to }) => to === file), new Set(backlinks.map((hit) => hit.file))];
      lost.push(...own.filter(({ from }) => !found.has(from)).map(({ from }) => `${from} → ${file}`));
      stray.push(...[...found].filter((other) => !own.some(({ from }) => from === other)));
      const { hits } = await box.run("search", { query: posix.basename(file, ".md"), limit: 1 });
      if (hits[0]?.file !== file) second.push(`${file}, after ${hits[0]?.file ?? "nothing"}`);
    }
    reportShare("Wiki links to a note that are its backlinks", lost, links.length, 0.98);
    note("Backlinks with no wiki link behind them", `${stray.length}`);
    reportShare("Notes that come first for their own name", second, files.length, 0.95);
  } finally {
    await box.remove();
  }
}

/** The vaults are the folders in `../markdown`, beside the evaluation sets. */
export async function evaluate(folder: string, env: Record<string, string>): Promise<void> {
  const vaults = join(folder, "../markdown");
  if (!existsSync(vaults)) return note("Vaults", `${vaults} is missing`);
  for (const entry of readdirSync(vaults, { withFileTypes: true }).filter((each) => each.isDirectory())) {
    note("Vault", entry.name);
    await measure(join(vaults, entry.name), env);
  }
}
