// Compares what the window's reader finds in Org files with what Emacs's `org-element` finds.
import { execFileSync } from "node:child_process";
import type { Nodes } from "mdast";
import { packageFile } from "../../core/base/package-files.ts";
import { NoteDocument } from "../../renderer/reading/document.ts";

export const KINDS = ["links", "maths", "tables", "blocks", "items"] as const;

/** A link is known by its target and a formula by its TeX; the others by their line and form. */
export type Found = [kind: (typeof KINDS)[number], key: string];

function normalised([kind, key]: Found): Found {
  if (kind === "links") return [kind, key.replaceAll(/\s+/g, " ")];
  return [
    kind,
    kind === "maths" ? key.replaceAll(/\s+/g, "").replace(/^(?:\$\$?|\\[[(])(.*?)(?:\$\$?|\\[\])])$/, "$1") : key,
  ];
}

export function foundByEmacs(paths: readonly string[]): Found[][] {
  const output = execFileSync("emacs", ["--batch", "-Q", "-l", packageFile("test/support/elements.el"), ...paths], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: ["ignore", "pipe", "ignore"],
    env: { ...process.env, LC_ALL: "C.UTF-8" },
  });
  return output
    .trimEnd()
    .split("\n")
    .map((line) => (JSON.parse(line) as Found[]).map(normalised));
}

function own(node: Nodes, depth: number): Found[] {
  const line = (node.data?.line ?? 0) + 1;
  if (node.type === "link" || node.type === "image") return [["links", node.url]];
  if (node.type === "maths") return [["maths", node.value]];
  if (node.type === "table") return [["tables", `${line} org`]];
  if (node.data?.block === "table.el") return [["tables", `${line} table.el`]];
  if (node.data?.block) return [["blocks", `${line} ${node.data.block}`]];
  if (node.type !== "listItem") return [];
  return [
    [
      "items",
      `${line} ${depth} ${node.checked ? "on" : node.data?.mark === "-" ? "trans" : node.data?.mark ? "off" : "none"}`,
    ],
  ];
}

function foundIn(node: Nodes, depth: number): Found[] {
  // Emacs's parser does not expand a macro, and takes a picture in a link's label for that link's text.
  const children: Nodes[] = "children" in node && node.type !== "group" ? node.children : [];
  const inside = children.filter(({ type }) => node.type !== "link" || type !== "image");
  return [...own(node, depth), ...inside.flatMap((child) => foundIn(child, depth + Number(node.type === "listItem")))];
}

export function foundByReader(text: string): Found[] {
  return foundIn(new NoteDocument({ text, format: "org" }).tree, 0).map(normalised);
}

/** Those of one list that the other lacks, where each may occur many times. */
export function lacking(some: readonly Found[], others: readonly Found[]): Found[] {
  const left = new Map<string, number>();
  for (const key of others.map(String)) left.set(key, (left.get(key) ?? 0) + 1);
  return some.filter((found) => {
    const count = left.get(String(found)) ?? 0;
    left.set(String(found), count - 1);
    return count <= 0;
  });
}
