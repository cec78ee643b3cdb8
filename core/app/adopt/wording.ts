import { counted } from "../../base/wording.ts";
import { journalName } from "../../formats/journal/journal-name.ts";
import { problemLines } from "../../vault/listing.ts";
import type { Initialised } from "./init.ts";
import type { Preview } from "./preview.ts";

const MAX_SHOWN = 10;

function gitLine({ root, nested, remote, mode }: Preview["git"]): string {
  if (mode === "off") return "Leave git alone, as MEMEX_SYNC is off.";
  if (remote)
    return `Commit your notes and push ALL of them, private text included, to ${remote.name} (${remote.url}).`;
  if (nested) return `Commit this folder's files in the repository at ${root}, and never merge or push there.`;
  return `Commit your notes in this folder. Nothing is pushed, as ${mode === "push" ? "it has no remote" : "MEMEX_SYNC is commit"}.`;
}

function automation({ compile, distill, upkeep, git, jobs }: Preview): string[] {
  const { promotions } = upkeep;
  const more = promotions.length - MAX_SHOWN;
  const lines = [
    jobs.file &&
      `- Empty ${compile.inbox} (${counted(compile.entries, "entry", "entries")} now) into ${compile.tasks}, ${compile.knowledge} and ${compile.archive}/.`,
    jobs.distill &&
      `- Read the logs in ${journalName(distill.folder)} (${counted(distill.files, "file")} now) and write new notes in ${distill.notes || "."}/.`,
    jobs.log && `- Log future state changes in ${counted(upkeep.files, "file")} with tasks.`,
    jobs.promote &&
      `- Promote the next step of each sequential project, which makes ${counted(promotions.length, "task")} NEXT now.`,
    ...promotions.slice(0, MAX_SHOWN).map(({ title, target }) => `    ${title}  (${target})`),
    more > 0 && `    and ${more} more`,
    jobs.commit && `- ${gitLine(git)}`,
  ];
  return lines.flatMap((line) => line || []);
}

export function showInit({ dir, adopted, created, saved, preview }: Initialised): string {
  if (!preview) return `Your memex is ready in ${dir}.`;
  const settings = preview.settings.map(({ key, value, reason }) => `  ${key}=${value}  (${reason})`);
  const parts = [
    [
      adopted
        ? `Adopted ${dir}, with ${counted(preview.files, "note file")}.`
        : `${dir} has ${counted(preview.files, "note file")} already. None was changed.`,
      ...(created.length > 0 ? [`Added ${created.join(", ")}.`] : []),
    ],
    settings.length > 0 ? [saved.length > 0 ? "Saved in your settings:" : "Proposed settings:", ...settings] : [],
    [
      adopted ? "From now on the app and `memex watch` will:" : "Once you agree, the app and `memex watch` will:",
      ...automation(preview),
    ],
    [...preview.remarks, ...problemLines(preview.problems)],
    adopted && saved.length === settings.length
      ? []
      : [
          `To agree, run \`memex init --adopt${preview.askedEmacs ? " --emacs" : ""}\`. To choose otherwise, first run \`memex settings set KEY VALUE\`.`,
          ...(preview.askedEmacs
            ? []
            : ["With --emacs, Memex asks your running Emacs for its settings instead of guessing."]),
        ],
  ];
  return parts
    .map((lines) => lines.join("\n"))
    .filter(Boolean)
    .join("\n\n");
}
