// Hunspell, as WebAssembly. A suggestion can take half a second, which the main process cannot spare.
import { readFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import { loadModule } from "hunspell-asm";

export interface SpellingSetup {
  /** Paths without `.aff` and `.dic`. */
  readonly dictionaries: readonly string[];
}

const MAX_SUGGESTIONS = 6;

/** This build takes words only as UTF-8, so a dictionary in an older encoding is converted. */
function asUtf8(path: string): [aff: Buffer, dic: Buffer] {
  const [aff, dic] = [readFileSync(`${path}.aff`), readFileSync(`${path}.dic`)];
  const label = /^SET +(\S+)/m.exec(aff.toString("latin1"))?.[1] ?? "ISO8859-1";
  const decoder = new TextDecoder(label.replace(/^microsoft-cp/i, "windows-"));
  return [Buffer.from(`SET UTF-8\n${decoder.decode(aff).replace(/^SET .*/m, "")}`), Buffer.from(decoder.decode(dic))];
}

const loading = loadModule().then((hunspell) =>
  (workerData as SpellingSetup).dictionaries.flatMap((path, at) => {
    try {
      const [aff, dic] = asUtf8(path);
      return hunspell.create(hunspell.mountBuffer(aff, `${at}.aff`), hunspell.mountBuffer(dic, `${at}.dic`));
    } catch {
      // One dictionary that cannot be read should not cost the user the others.
      return [];
    }
  }),
);

function plain(word: string): string {
  return word.normalize("NFC").replaceAll("’", "'");
}

const functions = {
  async unknown(words: readonly string[]): Promise<string[]> {
    const checkers = await loading;
    return words.filter((word) => !checkers.some((checker) => checker.spell(plain(word))));
  },
  /** Each language's best first. */
  async suggest(word: string): Promise<string[]> {
    const lists = (await loading).map((checker) => checker.suggest(plain(word)));
    const ranked = Array.from({ length: MAX_SUGGESTIONS }, (_, rank) => lists.flatMap((list) => list[rank] ?? []));
    return [...new Set(ranked.flat())].slice(0, MAX_SUGGESTIONS);
  },
};
export type SpellingFunctions = typeof functions;

createBirpc(functions, {
  post: (message) => parentPort?.postMessage(message),
  on: (listener) => parentPort?.on("message", listener),
});
