// Builds dist/: the CLI, the Electron main process, every *.worker.ts, and (unless --node) the windows.
import { chmodSync, cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build, type Plugin } from "rolldown";
import { NODE_RECORD } from "../core/services/models/node-runtime.ts";
import { copyExtractionAssets, oneTesseractCore } from "./extraction-assets.ts";
import { addLicenceOf, collectLicences, writeLicences } from "./licences.ts";

/** The LGPL asks that its user can replace it, so it is never bundled. */
const AUDIO_DECODER = "@humansignal/audio-file-decoder";

const workers = ["core", "electron"]
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)))
  .filter((file) => file.endsWith(".worker.ts"))
  .map((file) => [basename(file, ".ts"), file] as const);

/**
 * electron-store loads a schema validator and semver for its `schema` and `migrations` options, which the app does not
 * use. They were a third of the code that runs before the hotkey works.
 */
const leanStore: Plugin = {
  name: "lean-store",
  resolveId: (name, importer) =>
    /^(?:ajv|semver)/.test(name) && /node_modules[\\/]conf[\\/]/.test(importer ?? "") ? "\0unused" : null,
  load: (id) => (id === "\0unused" ? "export const Ajv2020 = null; export default null;" : null),
};

/** Each program is built apart, so that all it needs to start is one file. Shared chunks doubled the CLI's start-up. */
async function bundle(name: string, input: string): Promise<void> {
  await build({
    input: { [name]: input },
    platform: "node",
    plugins: [leanStore, oneTesseractCore, collectLicences],
    external: ["electron", "node-llama-cpp", "transcribe-cpp", "koffi", AUDIO_DECODER],
    preserveEntrySignatures: false,
    transform: { target: "node20.19" },
    // Emscripten's loaders use import.meta to find a file that they are handed anyway.
    checks: { ineffectiveDynamicImport: false, emptyImportMeta: false },
    output: {
      dir: "dist",
      // Node starts CommonJS sooner than a module.
      format: "cjs",
      entryFileNames: "[name].cjs",
      chunkFileNames: `chunks/${name}/[name]-[hash].cjs`,
      // The log's stack traces need the names of functions.
      minify: { compress: { keepNames: { function: true, class: true } }, mangle: { keepNames: true } },
    },
  });
}

rmSync("dist/chunks", { recursive: true, force: true });
for (const [name, input] of [
  ["memex", "core/hosts/cli/main.ts"],
  ["electron", "electron/main.ts"],
  ...workers,
] as const) {
  await bundle(name, input);
}
copyExtractionAssets();
chmodSync("dist/memex.cjs", 0o755);
writeFileSync(NODE_RECORD, process.execPath);

if (!process.argv.includes("--node")) {
  await bundle("preload", "electron/preload.ts");
  // With their licences. A package has no node_modules for them to be read from.
  for (const language of ["en", "en-gb"])
    for (const name of ["index.aff", "index.dic", "license"])
      cpSync(`node_modules/dictionary-${language}/${name}`, `dist/dictionaries/${language}/${name}`);
  (await import("./icons.ts")).buildIcons();
  const vite = await import("vite");
  await vite.build({ configFile: "renderer/vite.config.ts", logLevel: "warn", plugins: [collectLicences] });
  addLicenceOf(`node_modules/${AUDIO_DECODER}`);
  writeLicences();
}
