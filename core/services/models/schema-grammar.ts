import type { JsonSchema } from "../../base/model-types.ts";

// llama.cpp refuses longer counted repetitions. Past this, `maxTokens` is the bound.
const MAX_REPEATS = 1000;

const TERMINALS = String.raw`char ::= [^"\\\x00-\x1F] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4})
integer ::= "-"? ("0" | [1-9] [0-9]{0,14})
number ::= integer ("." [0-9]{1,15})? ([eE] [-+]? [0-9]{1,2})?
boolean ::= "true" | "false"
null ::= "null"
colon ::= ":" " "?
comma ::= "," " "?`;

/** A GBNF literal for a value's JSON text. */
function literal(value: string | number): string {
  return JSON.stringify(JSON.stringify(value));
}

function repeat(least: number, most = Infinity): string {
  return `{${least},${most > MAX_REPEATS ? "" : most}}`;
}

/**
 * GBNF for JSON on one line, with every property present and in order. Each token of indentation would cost as much
 * as a word, so none is allowed, and the reply ends with its last bracket.
 */
export function schemaGrammar(root: JsonSchema): string {
  const rules: string[] = [];
  const choice = (options: string[]): string => {
    if (options.length === 0) throw new Error("A schema offers nothing to choose from.");
    return options.join(" | ");
  };
  const body = (schema: JsonSchema): string => {
    if ("enum" in schema) return choice(schema.enum.map(literal));
    if ("oneOf" in schema) return choice(schema.oneOf.map(rule));
    if (schema.type === "string") {
      return schema.maxLength === 0
        ? literal("")
        : `"\\"" char${repeat(schema.minLength ?? 0, schema.maxLength)} "\\""`;
    }
    if (schema.type === "object") {
      const fields = Object.entries(schema.properties).map(([key, value]) => `${literal(key)} colon ${rule(value)}`);
      return `"{" ${fields.join(" comma ")} "}"`;
    }
    if (schema.type !== "array") return schema.type;
    const { minItems = 0, maxItems = Infinity } = schema;
    if (maxItems === 0) return '"[]"';
    const item = rule(schema.items);
    const rest = maxItems > 1 ? ` (comma ${item})${repeat(Math.max(minItems - 1, 0), maxItems - 1)}` : "";
    return `"[" (${item}${rest})${minItems > 0 ? "" : "?"} "]"`;
  };
  const rule = (schema: JsonSchema): string => {
    const text = body(schema);
    return `value${rules.push(`value${rules.length + 1} ::= ${text}`)}`;
  };
  return [`root ::= ${rule(root)}`, ...rules, TERMINALS, ""].join("\n");
}
