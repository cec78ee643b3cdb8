import { inJournal } from "../../formats/journal/journal.ts";
import { isMarkdownFile } from "../../formats/links/find.ts";
import { isLiveOrgFile } from "../../formats/org/file-names.ts";
import { attachedTo } from "../../formats/org/attachments.ts";
import type { Settings } from "../../settings/types.ts";
import { pathFilter } from "../../vault/globs.ts";
import { isInside } from "../../vault/paths.ts";
import type { Memex } from "../memex.ts";
import { templatesFolder } from "../templates.ts";

/** Which files the task features look at. */
export interface Scope {
  /** Its tasks are on the agenda. */
  shows(file: string): boolean;
  /** Task upkeep may also write it. */
  tends(file: string): boolean;
}

export function scopeFor(
  { agenda, layout, dir }: Pick<Settings, "agenda" | "layout" | "dir">,
  templates = "templates",
): Scope {
  const isOnAgenda = pathFilter(dir, agenda);
  const shows = (file: string): boolean =>
    (isLiveOrgFile(file) || isMarkdownFile(file)) &&
    !isInside(file, layout.archive) &&
    !attachedTo(file) &&
    !isInside(file.toLowerCase(), templates.toLowerCase()) &&
    isOnAgenda(file);
  return { shows, tends: (file) => isLiveOrgFile(file) && shows(file) && !inJournal(layout, file) };
}

function createScope(memex: Memex): Scope {
  return scopeFor(memex.settings, templatesFolder(memex.vault));
}

export function scopeOf(memex: Memex): Scope {
  return memex.shared(createScope);
}
