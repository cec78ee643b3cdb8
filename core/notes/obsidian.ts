// The settings that Obsidian keeps in the folder. They can arrive by sync, so a path in them is only ever one inside it.
import * as z from "zod";
import { isProblem } from "../base/problem.ts";
import { isListed } from "../vault/listing.ts";
import { isSafePath } from "../vault/paths.ts";
import type { Vault } from "../vault/vault.ts";

/** `.obsidian/NAME.json`; null if it is missing, damaged or of another shape. */
export function obsidianSettings<Shape>(vault: Vault, name: string, shape: z.ZodType<Shape>): Shape | null {
  try {
    return shape.safeParse(JSON.parse(vault.read(`.obsidian/${name}.json`).text.trim())).data ?? null;
  } catch (error) {
    if (error instanceof SyntaxError || isProblem(error)) return null;
    throw error;
  }
}

const path = z
  .string()
  .default("")
  .transform((given) => given.trim().replaceAll(/^\/+|\/+$/g, ""))
  .refine((given) => given === "" || isSafePath(given));
const dailyNotes = z.object({ folder: path, format: z.string().trim().default(""), template: path });
const periodicNotes = z.object({ daily: dailyNotes.extend({ enabled: z.literal(true) }) });

/** The Periodic Notes plugin takes the place of Obsidian's own daily notes where it is on. An empty format is the default. */
export function dailyNoteSettings(vault: Vault): z.output<typeof dailyNotes> | null {
  const hasPlugin = obsidianSettings(vault, "community-plugins", z.array(z.string()))?.includes("periodic-notes");
  const periodic = hasPlugin ? obsidianSettings(vault, "plugins/periodic-notes/data", periodicNotes) : null;
  return periodic?.daily ?? obsidianSettings(vault, "daily-notes", dailyNotes);
}

/** Null if the vault names none, or it is not there. */
export function dailyTemplate(vault: Vault): string | null {
  const file = `${dailyNoteSettings(vault)?.template.replace(/\.md$/i, "") ?? ""}.md`;
  return isListed(file) && vault.stat(file) ? vault.read(file).text.replace(/^\uFEFF/, "") : null;
}
