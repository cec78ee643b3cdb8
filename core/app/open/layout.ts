// The places that the settings name, as the folder spells them.
import { join } from "node:path";
import type { Layout, Settings } from "../../settings/types.ts";
import { diskSpelling, existingSpelling, namesIn } from "../../vault/paths.ts";

const OWN_ARCHIVE_FILE = /^(?:distilled|\d{4}-\d\d)\.org$/;

/** What is in the archive stays out of the agenda and of answers, so Memex takes only a subfolder of the user's `Archive`. */
function archiveOf({ dir, layout, given }: Settings): string {
  const found = existingSpelling(dir, layout.archive);
  if (found === layout.archive || given.MEMEX_ARCHIVE) return found;
  const names = namesIn(join(dir, found));
  const isOwn = !names.includes("Memex") && names.some((name) => OWN_ARCHIVE_FILE.test(name));
  return isOwn ? found : existingSpelling(dir, `${found}/Memex`);
}

/** org-attach's folder stays as it is set, since it is looked for beside each file. */
export function layoutOnDisk(settings: Settings): Layout {
  const { dir, layout } = settings;
  const archive = archiveOf(settings);
  const spelled = (["inbox", "gtd", "daily", "notes", "knowledge"] as const).map(
    (key) => [key, existingSpelling(dir, layout[key])] as const,
  );
  return {
    ...layout,
    ...Object.fromEntries(spelled),
    attachments: diskSpelling(dir, layout.attachments),
    archive,
    ledger: existingSpelling(dir, `${archive}/distilled.org`),
  };
}
