// Checks spelling with the dictionaries on this computer. Chromium's own checker would download its from Google.
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { type BirpcReturn, createBirpc } from "birpc";
import { app } from "electron";
import { packageFile } from "../core/base/package-files.ts";
import { startThread } from "../core/base/threads.ts";
import { userPlaces } from "../core/settings/places.ts";
import type { SpellingFunctions, SpellingSetup } from "./spelling.worker.ts";

/** The thread ends after this, and gives its memory back. */
const IDLE_MS = 2 * 60_000;
const SYSTEM_FOLDERS = [
  "/usr/share/hunspell",
  "/usr/share/myspell",
  "/Library/Spelling",
  join(homedir(), "Library/Spelling"),
];

let thread: { checker: BirpcReturn<SpellingFunctions>; idle: NodeJS.Timeout } | null = null;

function ownFolder(): string {
  return join(userPlaces(process.env).config, "dictionaries");
}

function dictionariesIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.flatMap((name) =>
    name.endsWith(".dic") && names.includes(name.replace(/dic$/, "aff")) ? name.slice(0, -4) : [],
  );
}

/** English, the system's dictionary for each of the user's languages, and all that the user has added. */
function dictionaries(): string[] {
  const locales = app.getPreferredSystemLanguages().map((locale) => locale.replace(/[.@].*/, "").replace("-", "_"));
  const english = locales.find((locale) => locale.startsWith("en")) ?? "en";
  const installed = SYSTEM_FOLDERS.flatMap((folder) => dictionariesIn(folder).map((name) => ({ name, folder })));
  const system = locales
    .filter((locale) => !locale.startsWith("en"))
    .flatMap(
      (locale) =>
        installed.find(({ name }) => name === locale) ??
        installed.find(({ name }) => name.split("_")[0] === locale.split("_")[0]) ??
        [],
    )
    .map(({ name, folder }) => join(folder, name));
  const bundled = english === "en_US" ? ["en"] : /^en(?:_CA)?$/.test(english) ? ["en", "en-gb"] : ["en-gb"];
  const own = dictionariesIn(ownFolder()).map((name) => join(ownFolder(), name));
  return [...new Set([...own, ...system, ...bundled.map((name) => packageFile(`dist/dictionaries/${name}/index`))])];
}

function checker(): BirpcReturn<SpellingFunctions> {
  if (!thread) {
    const worker = startThread("spelling", { dictionaries: dictionaries() } satisfies SpellingSetup);
    const rpc = createBirpc<SpellingFunctions>(
      {},
      { post: (message) => worker.postMessage(message), on: (listener) => worker.on("message", listener) },
    );
    const stop = (error?: Error): void => {
      if (thread?.checker === rpc) thread = null;
      rpc.$close(error);
      void worker.terminate();
    };
    worker.on("error", stop).unref();
    thread = { checker: rpc, idle: setTimeout(stop, IDLE_MS).unref() };
  }
  thread.idle.refresh();
  return thread.checker;
}

function learnedFile(): string {
  return join(ownFolder(), "words.txt");
}

export async function unknownWords(words: readonly string[]): Promise<string[]> {
  const learned = new Set(
    existsSync(learnedFile()) ? readFileSync(learnedFile(), "utf8").toLowerCase().split(/\s+/) : [],
  );
  return checker().unknown(words.filter((word) => !learned.has(word.toLowerCase())));
}

export function suggestionsFor(word: string): Promise<string[]> {
  return checker().suggest(word);
}

export function learnWord(word: string): void {
  mkdirSync(dirname(learnedFile()), { recursive: true, mode: 0o700 });
  appendFileSync(learnedFile(), `${word}\n`, { mode: 0o600 });
}
