// The folder as a tree: the rows that show while some of its folders are expanded.
import { groupBy } from "../../core/base/group-by.ts";

export interface TreeNode {
  readonly path: string;
  readonly name: string;
  /** 1 at the top. */
  readonly level: number;
  /** Only a folder has these. `count` is of its files, at any depth. */
  readonly expanded?: boolean;
  readonly count?: number;
}

const byName = new Intl.Collator(undefined, { numeric: true });

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** Folders come before files. `files` are those under `prefix`. */
export function treeRows(files: readonly string[], open: ReadonlySet<string>, prefix = "", level = 1): TreeNode[] {
  // A folder's name keeps its slash here, which tells it from a file.
  const children = groupBy(files, (file) =>
    file.slice(prefix.length, file.indexOf("/", prefix.length) + 1 || undefined),
  );
  return [...children]
    .sort(([a], [b]) => Number(b.endsWith("/")) - Number(a.endsWith("/")) || byName.compare(a, b))
    .flatMap(([child, inside]): TreeNode[] => {
      const name = child.replace(/\/$/, "");
      const node = { path: prefix + name, name, level };
      if (name === child) return [node];
      const expanded = open.has(node.path);
      return [
        { ...node, expanded, count: inside.length },
        ...(expanded ? treeRows(inside, open, prefix + child, level + 1) : []),
      ];
    });
}
