// The IDs, titles and aliases by which links find a file or one of its entries.
import { isMarkdownFile } from "../../formats/links/find.ts";
import { frontValues } from "../../formats/markdown/front-matter.ts";
import { frontMatter } from "../../formats/markdown/lines.ts";
import { type OrgDocument, property } from "../../formats/org/document.ts";
import { aliasKey } from "./address.ts";

/** Each key with the line of the headline that has it; 0 for the file itself. */
export type Names = (readonly [key: string, line: number])[];

/** org-roam's nodes are the files and headlines that have an ID. */
export function orgNames(doc: OrgDocument): Names {
  return [doc, ...doc.headlines].flatMap((owner) => {
    const id = property(owner, "ID");
    if (!id) return [];
    const aliases = (property(owner, "ROAM_ALIASES") ?? "").match(/"(?:[^"\\]|\\.)*"|\S+/g) ?? [];
    const titles = [
      owner.title ?? "",
      ...aliases.map((alias) => alias.replace(/^"(.*)"$/, "$1").replaceAll('\\"', '"')),
    ];
    // Sync keeps here the ID that gave way when two entries became one.
    const ids = [id, ...(property(owner, "MERGED_ID")?.match(/\S+/g) ?? [])];
    const keys = [
      ...ids.map((each) => `id:${each}`),
      ...titles.filter(Boolean).map((title) => aliasKey(title.slice(0, 300))),
    ];
    return keys.map((key) => [key, "line" in owner ? owner.line : 0] as const);
  });
}

export function textNames(file: string, text: string): Names {
  const { yaml } = isMarkdownFile(file) ? frontMatter(text) : { yaml: "" };
  if (!/^(?:alias(?:es)?|id|title):/im.test(yaml)) return [];
  const front = frontValues(yaml);
  const titles = [...front("aliases", "alias"), ...front("title")];
  return [...front("id").map((id) => `id:${id}`), ...titles.map(aliasKey)].map((key) => [key, 0]);
}
