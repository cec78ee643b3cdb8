import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { nodeLauncher, type Launched, type Launcher } from "../../../core/services/models/launcher.ts";
import type { ModelTimeouts } from "../../../core/services/models/model-process.ts";
import { openModels } from "../../../core/services/models/models.ts";
import type { Availability } from "../../../core/base/model-types.ts";
import { loadSettings } from "../../../core/settings/load.ts";

export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "memex-models-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The models that these settings choose, closed when the test ends, and the processes that they start. */
export function modelsFor(
  env: Record<string, string>,
  timeouts: Partial<ModelTimeouts> = {},
  launch: Launcher = nodeLauncher,
) {
  const processes: (Launched & { gone: boolean })[] = [];
  const recording: Launcher = (script, args) => {
    const child = { ...launch(script, args), gone: false };
    child.onExit(() => (child.gone = true));
    processes.push(child);
    return child;
  };
  const models = openModels(loadSettings({ HOME: scratch(), ...env }), recording, timeouts);
  onTestFinished(() => models.close());
  return { ...models, processes };
}

export async function ready<Model>(asked: Promise<Availability<Model>>): Promise<Model> {
  const found = await asked;
  if (found.state === "ready") return found.model;
  throw found.state === "none" ? new Error("No model is chosen.") : found.problem;
}
