// What a Markdown vault's own settings and folders mean for Memex's.
import { existsSync } from "node:fs";
import { namesDay, fitsPattern } from "../../formats/journal/date-pattern.ts";
import { defaultJournal, type JournalPlace } from "../../formats/journal/journal.ts";
import { pathInJournal } from "../../formats/journal/log-day.ts";
import { patternOfFormat } from "../../formats/journal/template.ts";
import { dailyNoteSettings } from "../../notes/obsidian.ts";
import { isInside } from "../../vault/paths.ts";
import type { Vault } from "../../vault/vault.ts";

const MARKDOWN_DAYS = { ...defaultJournal("daily"), name: "%Y-%m-%d.md" };

function isVault(vault: Vault): boolean {
  return existsSync(vault.path(".obsidian"));
}

/** Obsidian's daily notes, unless none has been written and the folder has another journal. */
export function obsidianJournal(vault: Vault, files: readonly string[], hasOther: boolean): JournalPlace | null {
  const settings = dailyNoteSettings(vault);
  // Obsidian stores no settings until one is changed, and until then keeps the notes at the top.
  const hasDefaultNotes = (): boolean => isVault(vault) && files.some((file) => fitsPattern(MARKDOWN_DAYS.name, file));
  if (!settings) return !hasOther && hasDefaultNotes() ? { daily: "", journal: MARKDOWN_DAYS } : null;
  const pattern = patternOfFormat(settings.format || "YYYY-MM-DD");
  // With a format that is not understood, only the folder is known.
  if (!pattern || !namesDay(pattern) || /(?:^|\/)[./]|[\\:]/.test(pattern))
    return settings.folder && !hasOther ? { daily: settings.folder, journal: defaultJournal("daily") } : null;
  const place = { daily: settings.folder, journal: { ...MARKDOWN_DAYS, name: `${pattern}.md` } };
  const isLog = (file: string): boolean =>
    isInside(file, place.daily) && fitsPattern(place.journal.name, pathInJournal(place, file));
  return !hasOther || files.some(isLog) ? place : null;
}

/** For a folder with no journal yet. */
export function firstJournal(vault: Vault, daily: string): JournalPlace {
  return { daily, journal: isVault(vault) ? MARKDOWN_DAYS : defaultJournal("daily") };
}
