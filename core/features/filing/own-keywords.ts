// People declare keywords in Emacs's own settings, so what Memex reads as a title's first word may be a task's state.
import { Problem } from "../../base/problem.ts";
import { leadingCapitals, usualMeaning } from "../../formats/org/keywords.ts";
import { stateLog } from "../../formats/org/state-log.ts";
import type { InboxEntry } from "../../notes/inbox.ts";
import type { Memex } from "../../notes/memex.ts";
import { captureLog } from "../../vault/capture-log.ts";

/** The word that a headline written in an editor starts with, if that may be a keyword. */
function strangeWord({ vault }: Memex, { doc, headline, id }: InboxEntry): string | null {
  const word = headline.todo === null ? leadingCapitals(doc.text.slice(headline.todoStart, headline.lineEnd)) : null;
  if (!word) return null;
  for (const { row } of captureLog(vault).newestFirst()) if ("id" in row && row.id === id) return null;
  return word;
}

/** Whether an entry may be a task, and so must keep its headline. An acronym goes on in lower case, and a title does not. */
export function mayHaveKeyword(memex: Memex, entry: InboxEntry): boolean {
  return /^\S{3,} +\p{Lu}\p{Ll}/u.test(entry.headline.title) && strangeWord(memex, entry) !== null;
}

/** An entry that is all but surely a task waits as it is, since no file that it could go to would read it as one. */
export function refuseUnknownKeyword(memex: Memex, entry: InboxEntry): void {
  const word = strangeWord(memex, entry);
  if (!word) return;
  const { doc, headline } = entry;
  const { layout, keywords } = memex.settings;
  const tasks = memex.vault.org(layout.gtd).doc;
  const isKeyword =
    usualMeaning(word) !== null ||
    [...keywords.all, ...tasks.keywords.all].includes(word) ||
    headline.title.startsWith(`${word} [#`) ||
    stateLog(doc, headline).some(({ to }) => to === word) ||
    tasks.headlines.filter(({ todo, title }) => todo === null && title.startsWith(`${word} `)).length > 1;
  if (!isKeyword) return;
  const declares = memex.vault.org(layout.inbox).doc.declaresKeywords;
  const cure = declares ? `Add it to the #+TODO line of ${layout.inbox}` : "Add it to MEMEX_TODO_KEYWORDS";
  throw new Problem(
    "keyword",
    `${word} looks like one of your keywords, but ${layout.inbox} does not have it.`,
    `${cure}, or reword the entry.`,
  );
}
