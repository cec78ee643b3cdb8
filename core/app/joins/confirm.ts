import { prepareImport } from "../../features/change/import.ts";
import { prepareStep } from "../../features/change/steps.ts";
import { prepareTaskEdit } from "../../features/tasks/edits/preview.ts";
import type { Memex } from "../../notes/memex.ts";
import { confirm } from "../../notes/operations/proposals.ts";

/** The names are stored with each proposal. */
const PLANNERS = new Map([
  ["forget", prepareStep],
  ["edit", prepareStep],
  ["move", prepareStep],
  ["import", prepareImport],
  ["task", prepareTaskEdit],
]);

export function confirmToken(memex: Memex, token: string, outside: boolean): ReturnType<typeof confirm> {
  return confirm(memex, token, outside, PLANNERS);
}
