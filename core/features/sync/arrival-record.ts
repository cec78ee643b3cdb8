import { join } from "node:path";
import type { Repository } from "../../services/git/repository.ts";

/** It exists while a merge is being written to the folder. */
export function arrivalRecord({ gitDir }: Repository): string {
  return join(gitDir, "memex", "arrival.json");
}
