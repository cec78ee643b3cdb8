// Reads from Memex's own commits which headlines it renamed, and which lines it generated; and from all commits, what
// private text went.
import type { ActionHistory } from "../../formats/merge/evidence.ts";
import type { Privacy } from "../../formats/org/privacy.ts";
import type { Repository } from "../../services/git/repository.ts";

/** Ends the message of an action's commit that also holds what was typed since, and so proves nothing. */
export const WITH_EDITS = "Includes later edits by hand.";

const RENAMING = /^(?:gtd: rename|edit: rename|edit: reword) /;
const GENERATING = /^(?:note|distill): /;
const NAMED_ID = /\[\[id:([^\]]+)\]\[source\]\]|^[ \t]*:ID: +(\S+)/gm;

interface Hunk {
  readonly removed: string[];
  readonly added: string[];
}

function hunksIn(patch: string): Hunk[] {
  return patch
    .split(/^@@ .*\n/m)
    .slice(1)
    .map((hunk) => {
      const lines = hunk.split(/\r?\n/);
      const signed = (sign: string): string[] => lines.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));
      return { removed: signed("-"), added: signed("+") };
    });
}

function retitled({ removed, added }: Hunk): [string, string][] {
  const [[before, ...others], [after, ...more]] = [removed, added].map((lines) =>
    lines.filter((line) => /^\*+ /.test(line)),
  ) as [string[], string[]];
  return before && after && others.length + more.length === 0 ? [[before, after]] : [];
}

/** For some files, in the commits that lead from `base` to any of `tips`. */
export async function readActionHistory(
  { git }: Repository,
  base: string | null,
  tips: readonly string[],
  files: readonly string[],
  privacy: Privacy,
): Promise<ActionHistory> {
  const form = [
    "--format=%x00%B%x00",
    "-p",
    "-U0",
    "--text",
    "--no-ext-diff",
    "--no-color",
    "--no-show-signature",
    "--src-prefix=a/",
    "--dst-prefix=b/",
  ];
  const walk = ["--reverse", "--topo-order", "--no-merges", "--full-history", "--no-renames", "--stdin"];
  const [renames, generated]: [[string, string][], string[][]] = [[], []];
  const removedPrivate: { file: string; text: string }[] = [];
  for (const tip of tips) {
    const input = [tip, ...(base ? [`^${base}`] : []), "--", ...files, ""].join("\n");
    const fields = (await git(["-c", "core.quotePath=false", "log", ...form, ...walk], { input })).text.split("\0");
    const known = new Set<string>();
    for (let at = 1; at < fields.length; at += 2) {
      const message = fields[at]?.includes(WITH_EDITS) ? "" : (fields[at] ?? "");
      const patches = (fields[at + 1] ?? "").split(/^diff --git /m).slice(1);
      // Earlier edits by hand may share the commit, so it must be plain which change is the action's own.
      const changed = patches.flatMap(hunksIn).flatMap(retitled);
      if (RENAMING.test(message) && changed.length === 1) renames.push(...changed);
      for (const patch of patches) {
        const file = patch.slice(0, patch.indexOf("\n"));
        const text = hunksIn(patch)
          .flatMap(({ removed }) => removed)
          .join("\n");
        const path = privacy.hasPrivateTag(text) && files.find((name) => file.endsWith(` b/${name}`));
        if (path) removedPrivate.push({ file: path, text });
        const named = hunksIn(patch).map(({ added }) => {
          const ids = Array.from(added.join("\n").matchAll(NAMED_ID), ([, source, own]) => `${file} ${source ?? own}`);
          return { added, ids };
        });
        for (const { added, ids } of GENERATING.test(message) ? named : [])
          if (ids.length > 0 && !ids.some((id) => known.has(id))) generated.push(added);
        for (const id of named.flatMap(({ ids }) => ids)) known.add(id);
      }
    }
  }
  return { renames, generated: generated.flat(), removedPrivate };
}
