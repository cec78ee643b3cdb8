// An action in the words of a receipt. Its label is a commit's subject, written for git.
import { type Action, ACTION_KINDS } from "../../base/action.ts";
import { fileTitle } from "../../notes/entry.ts";

export function summaryOf(action: Action): string {
  const places = (action.kind === "filing" ? action.filed : []).map(({ file, section, duplicate }) => {
    const place = section === null ? `in ${fileTitle(file)}` : `under ${section}`;
    return `${duplicate ? "Already" : "Filed"} ${place}`;
  });
  return action.summary ?? ([...new Set(places)].join(", ") || ACTION_KINDS[action.kind].summary);
}
