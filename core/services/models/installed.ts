import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { CATALOGUE, type CatalogueModel, defaultModel, findModel, type Role } from "../../../models/catalogue.ts";
import { advise } from "../../base/advice.ts";
import { errorCode, fileProblem, isProblem, Problem } from "../../base/problem.ts";
import { BadGguf, type GgufHeader, readGgufHeader } from "./gguf-header.ts";
import type { Availability, Tier } from "../../base/model-types.ts";

/** A GGUF on disk that is whole and fit for its role. */
export interface ModelFile extends GgufHeader {
  readonly name: string;
  readonly path: string;
  readonly fingerprint: string;
  readonly published: CatalogueModel | undefined;
}

export const ROLE_KEYS = {
  chat: "MEMEX_MODEL",
  embedder: "MEMEX_EMBED_MODEL",
  ranker: "MEMEX_RANK_MODEL",
  speech: "MEMEX_SPEECH_MODEL",
} as const;
export const ROLE_NAMES = {
  chat: "chat model",
  embedder: "embedding model",
  ranker: "ranking model",
  speech: "speech model",
} as const;
const FIT: Record<Role, GgufHeader["kind"][]> = {
  chat: ["generator"],
  embedder: ["encoder", "generator"],
  ranker: ["ranker"],
  speech: ["speech"],
};

// Search asks for its model on each keystroke, so a header is read once for each state of its file.
const headers = new Map<string, { stamp: string; header: GgufHeader }>();

/** A guess, which stands only until the model has been checked. */
export function tierBySize(parameters: number): Tier {
  return parameters >= 3e9 ? "capable" : "small";
}

export function installedPath(model: CatalogueModel, modelsDir: string): string {
  return join(modelsDir, `${model.name}.gguf`);
}

function inspect(path: string): { stamp: string; header: GgufHeader } {
  const stat = statSync(path);
  if (!stat.isFile()) throw new BadGguf("is not a GGUF file");
  const stamp = `${stat.size}:${stat.mtimeMs}`;
  const known = headers.get(path);
  const entry = known?.stamp === stamp ? known : { stamp, header: readGgufHeader(path) };
  headers.set(path, entry);
  return entry;
}

/** The file behind a catalogue name or an absolute path. Throws a Problem if it cannot serve in that role. */
export function modelFile(role: Role, choice: string, modelsDir: string): ModelFile {
  const published = findModel(choice);
  const what = ROLE_NAMES[role];
  if (published ? published.role !== role : !isAbsolute(choice)) {
    const names = CATALOGUE.filter((model) => model.role === role).map((model) => model.name);
    const cure = `Set ${ROLE_KEYS[role]} to ${names.join(", ")}, the path of a GGUF file, or none.`;
    throw new Problem("model-unknown", `There is no ${what} named "${choice}".`, cure);
  }
  const path = published ? installedPath(published, modelsDir) : choice;
  const cure = published
    ? advise("download-model", `Run \`memex model pull ${published.name}\`.`)
    : `Replace the file, or change ${ROLE_KEYS[role]}.`;
  try {
    const { stamp, header } = inspect(path);
    if (!FIT[role].includes(header.kind)) throw new BadGguf("is a model of another kind");
    const name = published?.name ?? basename(path).replace(/\.gguf$/i, "");
    const source = published?.files[0].sha256 ?? `${name}:${stamp}`;
    return {
      ...header,
      name,
      path,
      published,
      fingerprint: createHash("sha256").update(source).digest("hex").slice(0, 16),
    };
  } catch (error) {
    if (error instanceof BadGguf) throw new Problem("model-damaged", `The ${what} ${path} ${error.message}.`, cure);
    if (!["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "")) throw fileProblem(error, "read", path);
    if (published) throw new Problem("model-missing", `The ${what} ${published.name} is not downloaded.`, cure);
    throw new Problem("model-missing", `The ${what} ${path} does not exist.`, `Check ${ROLE_KEYS[role]}.`);
  }
}

/** The model of a user who chose none. An upgrade must neither take a model away nor start a download. */
export function modelWhenUnset(role: Role, modelsDir: string): CatalogueModel {
  const current = defaultModel(role);
  const former = CATALOGUE.find((model) => model.role === role && model.wasDefault);
  return former && !isInstalled(current, modelsDir) && isInstalled(former, modelsDir) ? former : current;
}

/** Looks for the user's choice: a catalogue name, an absolute path, `none`, or null for the default. */
export function locate(role: Role, choice: string | null, modelsDir: string): Availability<ModelFile> {
  if (choice === "none") return { state: "none" };
  try {
    return { state: "ready", model: modelFile(role, choice ?? modelWhenUnset(role, modelsDir).name, modelsDir) };
  } catch (error) {
    if (isProblem(error)) return { state: "unavailable", problem: error };
    throw error;
  }
}

export function isInstalled(model: CatalogueModel, modelsDir: string): boolean {
  return locate(model.role, model.name, modelsDir).state === "ready";
}
