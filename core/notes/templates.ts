// Templates are ordinary notes in one folder. `note` serves every new note, and `day` every new daily log.
import { posix } from "node:path";
import * as z from "zod";
import { toLf } from "../formats/org/lines.ts";
import { isListed } from "../vault/listing.ts";
import { existingSpelling, isSafePath, namesIn } from "../vault/paths.ts";
import type { Vault } from "../vault/vault.ts";
import { obsidianSettings } from "./obsidian.ts";

export interface Template {
  /** Its path in the templates' folder, without the ending. */
  name: string;
  file: string;
}

/** Where the caret starts in a new note. */
export const CURSOR = /\{\{ *cursor *\}\}/gi;

/** The folder that Obsidian is set to use, or else `templates` in whatever letter case it has. */
export function templatesFolder(vault: Vault): string {
  const set = obsidianSettings(vault, "templates", z.object({ folder: z.string() }))?.folder.replaceAll(
    /^\/+|\/+$/g,
    "",
  );
  return existingSpelling(vault.dir, set && isSafePath(set) ? set : "templates");
}

export async function listTemplates(vault: Vault): Promise<Template[]> {
  const folder = templatesFolder(vault);
  return (await vault.list(folder)).files
    .filter(({ file }) => /\.(?:org|md)$/i.test(file))
    .map(({ file }) => ({ name: file.slice(folder.length + 1).replace(/\.\w+$/, ""), file }));
}

export function readTemplate(vault: Vault, file: string): string {
  return toLf(vault.read(file).text).replace(/^\uFEFF/, "");
}

/** The text of `note.org`, `day.md` or their like; null if there is none. */
export function standingTemplate(vault: Vault, name: "note" | "day", ending: ".org" | ".md"): string | null {
  const folder = templatesFolder(vault);
  const found = namesIn(vault.path(folder)).find((each) => each.toLowerCase() === name + ending);
  const file = found && posix.join(folder, found);
  return file && isListed(file) ? readTemplate(vault, file) : null;
}

/** Puts an Org template under the header that Memex made. The template's own title and properties win, but for an ID. */
export function withHeader(header: string, template: string): string {
  const drawer = /^:PROPERTIES:\n((?::[^\s:]+:.*\n)*?):END:\n/i;
  const linesOf = (text: string): string[] => drawer.exec(text)?.[1]?.match(/.*\n/g) ?? [];
  const keyOf = (line: string): string => line.split(":")[1]!.toUpperCase();
  const own = linesOf(template).filter((line) => keyOf(line) !== "ID");
  const properties = [...linesOf(header).filter((line) => !own.some((other) => keyOf(other) === keyOf(line))), ...own];
  const body = template.replace(drawer, "");
  const kept = header
    .replace(drawer, "")
    .replace(/^#\+title:.*\n/im, (line) => (/^#\+title:/im.test(body) ? "" : line));
  const top = properties.length > 0 ? `:PROPERTIES:\n${properties.join("")}:END:\n` : "";
  return top + (body.startsWith("#+") ? kept.replace(/(?<=^|\n)\n$/, "") : kept) + body;
}
