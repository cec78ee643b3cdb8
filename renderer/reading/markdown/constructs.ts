// Two micromark constructs that cover all that vaults add to Markdown: a span within a paragraph, and a fenced block.
// Each decides from the source text where it ends, so that the patterns can be those that the index also uses.
import type { Code, Construct, Effects, State } from "micromark-util-types";

declare module "micromark-util-types" {
  interface TokenTypeMap {
    vaultSyntax: "vaultSyntax";
    vaultSyntaxData: "vaultSyntaxData";
  }
  interface Token {
    vaultKind?: string;
  }
}

/** The offset at which the construct that starts at an offset ends; null if none starts there. */
export type Measure = (offset: number, interrupts: boolean) => number | null;

/** micromark's codes for CR, LF and CRLF. */
function isLineEnding(code: Code): boolean {
  return code !== null && code < -2;
}

function consumeLineEnding(effects: Effects, code: Code): void {
  effects.enter("lineEnding");
  effects.consume(code);
  effects.exit("lineEnding");
}

/** A line that still belongs to the quote or the item that holds the construct. */
const continuingLine: Construct = {
  partial: true,
  tokenize(effects, ok, nok) {
    return (code) => {
      consumeLineEnding(effects, code);
      return (next) => (this.parser.lazy[this.now().line] ? nok(next) : ok(next));
    };
  },
};

/** A span fails if its paragraph or cell ends first. A block then ends with its container, as fenced code does. */
export function measured(kind: string, measure: Measure, isBlock = false): Construct {
  return {
    name: kind,
    concrete: isBlock,
    tokenize(effects, ok, nok) {
      let end = 0;
      const finish: State = (code) => {
        effects.exit("vaultSyntax");
        return ok(code);
      };
      const lineStart: State = (code) => {
        if (this.now().offset >= end) return finish(code);
        if (code === null) return isBlock ? finish(code) : nok(code);
        if (isLineEnding(code) && isBlock) return effects.attempt(continuingLine, lineStart, finish)(code);
        if (isLineEnding(code)) {
          consumeLineEnding(effects, code);
          return lineStart;
        }
        effects.enter("vaultSyntaxData");
        return inLine(code);
      };
      // A tab is followed by virtual spaces, which have negative codes and no offset of their own.
      const inLine: State = (code) => {
        if (code === null || isLineEnding(code) || (code !== -1 && this.now().offset >= end)) {
          effects.exit("vaultSyntaxData");
          return lineStart(code);
        }
        effects.consume(code);
        return inLine;
      };
      return (code) => {
        const found = measure(this.now().offset, this.interrupt === true);
        if (found === null) return nok(code);
        if (isBlock && this.interrupt) return ok(code);
        end = found;
        effects.enter("vaultSyntax", { vaultKind: kind });
        return lineStart(code);
      };
    },
  };
}
