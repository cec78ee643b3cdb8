import type { Turn } from "../../core/base/model-types.ts";

export type Example = readonly [question: string, answer: string];

/** Instructions and examples, whose evaluation is reused, and then the one turn that varies. */
export function conversation(system: string, examples: readonly Example[], question: string): Turn[] {
  return [
    { role: "system", text: system, fixed: true },
    ...examples.flatMap(([asked, answer]): Turn[] => [
      { role: "user", text: asked, fixed: true },
      { role: "assistant", text: answer, fixed: true },
    ]),
    { role: "user", text: question },
  ];
}

/** Each text is on one line, so none can pose as another number or as a part of the prompt. */
export function numbered(texts: readonly string[]): string {
  return texts.map((text, at) => `[${at + 1}] ${text}`).join("\n");
}
