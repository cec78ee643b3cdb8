import type { ZodType } from "zod";
import type { Reply } from "../../base/model-types.ts";
import { Problem } from "../../base/problem.ts";

/** A reply as JSON of a given shape. Anything else is a Problem `model-output`, with the caller's cure. */
export function readJson<Answer>({ text, by }: Reply, shape: ZodType<Answer>, cure: string): Answer {
  try {
    // A remote model that ignores the schema may wrap its answer in a code fence.
    return shape.parse(JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)));
  } catch {
    throw new Problem("model-output", `Memex cannot use the answer that ${by} gave.`, cure);
  }
}
