// Runs secretlint's recommended rules, which know the key formats of common services.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";
import type { Span } from "../org/document.ts";

let reported: Span[] = [];

// The rules are called directly: secretlint's own runner is asynchronous, and keeps a performance mark for every call.
const context = {
  createTranslator: () => () => null,
  report: ({ range: [start, end] }: { range: [number, number] }) => void reported.push({ start, end }),
} as unknown as SecretLintRuleContext;

const scanners = rules
  .filter(({ meta }) => meta.type === "scanner")
  .map((rule) => rule.create(context, { enableIDScanRule: true }));

/** Every key has a long run of letters and digits, or is part of an address. Most notes have neither. */
const MAY_HOLD_KEY = /[A-Za-z\d]{16}|:\/\/[^\s/]{3,300}@/;

export function findKnownKeys(content: string): Span[] {
  if (!MAY_HOLD_KEY.test(content)) return [];
  reported = [];
  for (const scanner of scanners) void scanner.file?.({ content } as SecretLintSourceCode);
  return reported;
}
