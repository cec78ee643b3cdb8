// Splits code into tokens. highlight.js and its grammars load with this module.
import type { RootContent } from "hast";
import awk from "highlight.js/lib/languages/awk";
import clojure from "highlight.js/lib/languages/clojure";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import elixir from "highlight.js/lib/languages/elixir";
import fortran from "highlight.js/lib/languages/fortran";
import haskell from "highlight.js/lib/languages/haskell";
import julia from "highlight.js/lib/languages/julia";
import latex from "highlight.js/lib/languages/latex";
import lisp from "highlight.js/lib/languages/lisp";
import matlab from "highlight.js/lib/languages/matlab";
import nix from "highlight.js/lib/languages/nix";
import ocaml from "highlight.js/lib/languages/ocaml";
import powershell from "highlight.js/lib/languages/powershell";
import scala from "highlight.js/lib/languages/scala";
import scheme from "highlight.js/lib/languages/scheme";
import stata from "highlight.js/lib/languages/stata";
import { common, createLowlight } from "lowlight";

const lowlight = createLowlight(common);
lowlight.register({ awk, clojure, dockerfile, elixir, fortran, haskell, julia, latex, lisp, matlab });
lowlight.register({ nix, ocaml, powershell, scala, scheme, stata });
// The names that Org's Babel and Obsidian's plugins have for them.
lowlight.registerAlias({
  bash: ["fish", "eshell"],
  ini: ["conf"],
  javascript: ["dataviewjs"],
  lisp: ["emacs-lisp", "elisp", "common-lisp"],
  matlab: ["octave"],
  python: ["sage"],
  scheme: ["racket"],
  sql: ["sqlite"],
});

export interface Token {
  readonly text: string;
  /** highlight.js's class, such as `hljs-keyword`. */
  readonly kind?: string | undefined;
}

function flattened(nodes: readonly RootContent[], kind?: string): Token[] {
  return nodes.flatMap((node) => {
    if (node.type === "element") return flattened(node.children, [node.properties.className].flat()[0]?.toString());
    return node.type === "text" ? [{ text: node.value, kind }] : [];
  });
}

export function tokensOf(code: string, language: string): Token[] {
  const name = language.toLowerCase().replace(/^(?:jupyter-|\{\.?)|\}$/g, "");
  // To highlight.js `shell` is a session with prompts, and to Org a script.
  const grammar = name === "shell" ? "bash" : name;
  return lowlight.registered(grammar) ? flattened(lowlight.highlight(grammar, code).children) : [{ text: code }];
}
