import type { NoteDocument } from "./document.ts";
import { nodesIn, paragraphOf } from "./nodes.ts";
import { plainText } from "./plain-text.ts";
import { propertiesOf } from "./properties.ts";

/** Those in its properties, and then those in its text. */
export function linksOf(note: NoteDocument): { url: string; label: string; wiki?: boolean | undefined }[] {
  const properties = propertiesOf(note).flatMap(({ values }) => values.map((value) => paragraphOf([...value])));
  return [...nodesIn({ type: "root", children: [...properties, ...note.tree.children] })].flatMap((node) =>
    node.type === "link" || node.type === "image" || node.type === "embed"
      ? { url: node.url, label: plainText(node), wiki: node.data?.wiki }
      : [],
  );
}
