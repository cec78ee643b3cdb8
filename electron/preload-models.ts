// Loading a chat model takes seconds, which pass unnoticed while the user is still typing.
import { logBug } from "../core/base/log.ts";
import { isProblem } from "../core/base/problem.ts";
import { tokenize } from "../core/formats/text/tokenize.ts";
import { mayAutomate } from "../core/notes/consent.ts";
import type { Memex } from "../core/notes/memex.ts";
import type { Role } from "../models/catalogue.ts";
import type { Session } from "./session.ts";

/** A search is seldom this long. */
const MIN_QUESTION_WORDS = 5;

/** What cannot be loaded is reported by the job that needs it. */
async function preload(session: Session, roles: (memex: Memex) => readonly Role[] | Promise<Role[]>): Promise<void> {
  try {
    const { memex } = session;
    for (const role of await roles(memex)) await memex.models.load?.(role, { ifRoom: true });
  } catch (error) {
    if (!isProblem(error)) logBug(session.logPlace, error);
  }
}

export function preloadForCapture(session: Session): Promise<void> {
  return preload(session, (memex) => (mayAutomate(memex, "file") ? ["embedder", "chat"] : []));
}

export function preloadForSpeech(session: Session): Promise<void> {
  return preload(session, async (memex) => {
    await (await import("../core/notes/user-languages.ts")).userLanguages(memex);
    return ["speech"];
  });
}

/** `text` is what the search field holds so far. */
export async function preloadForQuestion(session: Session, text: string): Promise<void> {
  const { cue } = await import("../core/features/ask/languages.ts");
  const words = tokenize(text);
  const isQuestion =
    /[?¿？]/.test(text) ||
    words.length >= MIN_QUESTION_WORDS ||
    (words.length > 1 && words[0]?.search(cue("asking")) === 0);
  if (isQuestion) await preload(session, () => ["embedder", "ranker", "chat"]);
}
