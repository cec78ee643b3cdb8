import { type EventMap, Events, type Notice } from "../../base/events.ts";
import { isProblem } from "../../base/problem.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import type { Memex } from "../../notes/memex.ts";

type Parts = Pick<Memex, "vault" | "privacy" | "settings">;

/** A path may have spaces, so every start of a word before its ending may be where it begins. */
const PATH = /[^\n]{1,300}?\.(?:org_archive|org|md|markdown|txt)\b/gi;

function isPrivateFile({ vault, privacy, settings }: Parts, file: string): boolean {
  // The names of Memex's own files, and those that are only a date, say nothing.
  const { inbox, gtd, knowledge } = settings.layout;
  if ([inbox, gtd, knowledge].includes(file) || /(?:^|\/)[\d-]+\.\w+$/.test(file) || !vault.stat(file)) return false;
  try {
    return isOrgFile(file) ? privacy.covers(vault.org(file).doc, null) : privacy.hasPrivateTag(vault.read(file).text);
  } catch (error) {
    // The notice is then about a file that cannot be read, and is of no use without its name.
    if (isProblem(error)) return false;
    throw error;
  }
}

/**
 * The last check on a notice, which anyone who sees the screen can read. Features leave out private words themselves;
 * this takes out the names of private files, which are usually their titles and turn up in any Problem's message.
 */
function gateNotice(parts: Parts, notice: Notice): Notice {
  const masked = (text: string): string =>
    text.replaceAll(PATH, (words) => {
      const starts = [...words.matchAll(/(?<![^\s("'“])\S/g)].map(({ index }) => index);
      const start = starts.find((at) => isPrivateFile(parts, words.slice(at)));
      return start === undefined ? words : `${words.slice(0, start)}[a private file]`;
    });
  return { ...notice, title: masked(notice.title), body: masked(notice.body) };
}

/** Events whose notices all pass the gate. */
export class GatedEvents extends Events {
  private readonly parts: Parts;

  constructor(parts: Parts) {
    super();
    this.parts = parts;
  }

  override emit<Name extends keyof EventMap>(name: Name, value: EventMap[Name]): void {
    super.emit(name, name === "notice" ? (gateNotice(this.parts, value as Notice) as EventMap[Name]) : value);
  }
}
