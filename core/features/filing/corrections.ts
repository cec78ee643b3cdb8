// What the user has put right after filing, which bears on the next note like it. It is read from the action log
// and the files as they are now, so a fact that was moved in Emacs counts too, and one that has become private does not.
import type { Action } from "../../base/action.ts";
import { entryText } from "../../formats/org/body.ts";
import { ancestors, findById } from "../../formats/org/document.ts";
import { withoutLinks } from "../../formats/org/links.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { similarities } from "../../formats/text/semantic-similarity.ts";
import type { Embed } from "../../formats/text/vectors.ts";
import { readFacts } from "../../notes/facts.ts";
import { readSections } from "../../notes/knowledge.ts";
import type { Memex } from "../../notes/memex.ts";
import { factPrivacy } from "../../notes/survey.ts";
import { pastActions } from "../../vault/action-log.ts";

/** Stands for the task file among the titles of sections, none of which is empty. */
export const TASKS = "";

interface Correction {
  readonly text: string;
  readonly from: string;
  /** Null for a filing that was undone, and has found no other place. */
  readonly to: string | null;
}

const MAX_ACTIONS = 400;
const MAX_LETTERS = 400;
/** What a note in the very same words does to a section's score. An undo may have had another reason, so it says less. */
const PULL = { to: 0.8, from: -0.15 };

async function readCorrections(memex: Memex): Promise<Correction[]> {
  const { vault, privacy, settings } = memex;
  const filings: (Action<"filing"> & { undone: boolean })[] = [];
  let actions = 0;
  for (const { action, undone } of pastActions(memex)) {
    if (action.kind === "filing") filings.push({ ...action, undone });
    if (++actions === MAX_ACTIONS) break;
  }
  if (filings.length === 0) return [];
  const [{ doc }, inbox] = [vault.org(settings.layout.knowledge), vault.org(settings.layout.inbox).doc];
  const reasonIn = (await factPrivacy(memex)).reasonsIn(settings.layout.knowledge, doc);
  const facts = new Map(readFacts(doc).map((fact) => [fact.source, fact]));
  const titles = new Set(readSections(doc).map(({ title }) => title));
  return filings.flatMap(({ capture, filed, undone }): Correction[] => {
    const places = filed.map(({ file, section }) => (file === settings.layout.knowledge ? section : TASKS));
    const [from] = places;
    // A section that is gone was renamed, or emptied by the undo.
    if (typeof from !== "string" || (from === TASKS ? !undone : !titles.has(from))) return [];
    const fact = facts.get(capture);
    if (fact?.headline) {
      const to = plainTitle((ancestors(fact.headline)[0] ?? fact.headline).title);
      const hidden = reasonIn(fact) !== null;
      return places.includes(to) || hidden ? [] : [{ text: fact.text, from, to }];
    }
    const entry = undone && findById(inbox, capture);
    return entry && !privacy.covers(inbox, entry) ? [{ text: entryText(inbox, entry), from, to: null }] : [];
  });
}

/** Lasts for one run of filing. */
export class Corrections {
  private readonly memex: Memex;
  private readonly embed: Embed;
  private known: Correction[] | undefined;

  constructor(memex: Memex, embed: Embed) {
    this.memex = memex;
    this.embed = embed;
  }

  /** What to add to each place's score for a text. */
  async scoreAdjustments(text: string): Promise<Map<string, number>> {
    const corrections = (this.known ??= await readCorrections(this.memex));
    const texts = corrections.map((correction) =>
      withoutLinks(correction.text)
        .slice(0, MAX_LETTERS)
        .replace(/\p{Cs}$/u, ""),
    );
    // Squared, so that a shared subject says little and nearly the same note says much.
    const likeness = (await similarities(text, texts, this.embed)).map((value) => value ** 2);
    const [gains, losses] = [new Map<string, number>(), new Map<string, number>()];
    // The nearest correction counts, so that a hundred loosely like a note do not outweigh what it is about.
    for (const [at, { from, to }] of corrections.entries()) {
      losses.set(from, Math.max(losses.get(from) ?? 0, likeness[at] ?? 0));
      if (to !== null) gains.set(to, Math.max(gains.get(to) ?? 0, likeness[at] ?? 0));
    }
    const pull = (place: string): number => PULL.to * (gains.get(place) ?? 0) + PULL.from * (losses.get(place) ?? 0);
    return new Map([...gains.keys(), ...losses.keys()].map((place) => [place, pull(place)]));
  }
}
