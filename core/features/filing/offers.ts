// What filing was unsure of, as questions for the user. They are read from the action log, and last while their facts do.
import * as z from "zod";
import type { Filed } from "../../base/action.ts";
import { Problem } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import { ancestors, lineAt } from "../../formats/org/document.ts";
import { nameKey, plainTitle } from "../../formats/org/titles.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { type Fact, readFacts } from "../../notes/facts.ts";
import { UNSORTED } from "../../notes/knowledge.ts";
import type { Memex } from "../../notes/memex.ts";
import { complete } from "../../notes/operations/complete.ts";
import { type Context, isPrivate, openContext } from "../../notes/operations/context.ts";
import type { Edit } from "../../notes/operations/draft.ts";
import { liftFact, move } from "../../notes/operations/move.ts";
import { moveToSection } from "../../notes/operations/to-section.ts";
import { replaceFact } from "../../notes/replacing.ts";
import { type Target, targetAt } from "../../notes/targets/target.ts";
import { matchesId, pastActions, type Receipt, receiptOf } from "../../vault/action-log.ts";
import { type OrgSource, sha256 } from "../../vault/source.ts";
import { StateFile } from "../../vault/state-file.ts";

export interface Offer {
  id: string;
  /** `replace`: the first fact may replace the second. `sort`: a fact is in Unsorted. `section`: several there belong together. */
  kind: "replace" | "sort" | "section";
  file: string;
  line: number;
  facts: string[];
  /** The likeliest first. */
  sections: string[];
}

type OpenOffer = Omit<Offer, "facts"> & { facts: Fact[]; time: string };

/** An older question has been left unanswered on purpose. */
const MAX_ACTIONS = 500;

const dismissed = new StateFile("dismissed-offers.json", z.object({ ids: z.array(z.string()) }));

function isUnsorted({ headline }: Fact): boolean {
  return !!headline && nameKey(plainTitle((ancestors(headline)[0] ?? headline).title)) === nameKey(UNSORTED);
}

function offersOf({ file, doc }: OrgSource, byText: Map<string, Fact>, row: Filed, time: string): OpenOffer[] {
  const fact = byText.get(row.text);
  if (!fact || fact.source !== row.id) return [];
  const offer = (kind: Offer["kind"], others: Fact[], sections: readonly string[]): OpenOffer => {
    const id = sha256(`${kind} ${row.id} ${row.text}`).slice(0, 8);
    return { id, kind, file, line: lineAt(doc, fact.start), facts: [fact, ...others], sections: [...sections], time };
  };
  const { mayReplace = "", likelySections, newSection } = row.doubts ?? {};
  const older = byText.get(mayReplace);
  const offers = older && fact.earlier.length === 0 ? [offer("replace", [older], [])] : [];
  if (!isUnsorted(fact)) return offers;
  const related = (newSection?.facts ?? []).flatMap((text) => byText.get(text) ?? []).filter(isUnsorted);
  if (newSection && related.length > 0) offers.push(offer("section", related, [newSection.title]));
  if (likelySections) offers.push(offer("sort", [], likelySections));
  return offers;
}

/** Newest first. A fact that is part of a proposed section is not asked about by itself. */
function openOffers(memex: Memex, source: OrgSource): OpenOffer[] {
  const doubted: [Filed, string][] = [];
  let read = 0;
  for (const { action, undone } of pastActions(memex)) {
    if (++read > MAX_ACTIONS) break;
    if (action.kind === "filing" && !undone)
      for (const row of action.filed) if (row.doubts) doubted.push([row, action.time]);
  }
  if (doubted.length === 0) return [];
  const byText = new Map(readFacts(source.doc).map((fact) => [fact.text, fact]));
  const closed = new Set(dismissed.read(memex.vault)?.ids);
  const grouped = new Set<Fact | undefined>();
  return doubted
    .flatMap(([row, time]) => offersOf(source, byText, row, time))
    .filter(({ id, kind, facts }) => {
      if (closed.has(id) || (kind !== "replace" && grouped.has(facts[0]))) return false;
      if (kind === "section") for (const fact of facts) grouped.add(fact);
      return true;
    });
}

function knowledge({ vault, settings }: Memex): OrgSource {
  return vault.org(settings.layout.knowledge);
}

function findOffer(memex: Memex, source: OrgSource, id: string): OpenOffer {
  const offer = openOffers(memex, source).find((each) => matchesId(each.id, id));
  if (offer) return offer;
  throw new Problem("not-found", `There is no open offer ${id}. Its facts may have changed.`, "See `memex tidy`.");
}

export function listOffers(memex: Memex): Offer[] {
  return openOffers(memex, knowledge(memex)).map(({ id, kind, file, line, facts, sections }) => ({
    id,
    kind,
    file,
    line,
    facts: facts.map(({ text }) => text),
    sections,
  }));
}

export function dismissOffer(memex: Memex, id: string): { id: string } {
  const offer = findOffer(memex, knowledge(memex), id);
  const ids = [...(dismissed.read(memex.vault)?.ids ?? []), offer.id].slice(-2 * MAX_ACTIONS);
  dismissed.write(memex.vault, { ids });
  return { id: offer.id };
}

function replacing(context: Context, newer: Target, older: Target, fact: Fact, time: string): Edit {
  if (isPrivate(context, newer) !== isPrivate(context, older))
    throw new Problem("private", "Only one of these two facts is private.", "Forget the older one instead.");
  const { source } = older;
  const splice = replaceFact(source.doc, fact, liftFact(context, newer, source), new Date(time));
  const { changes } = move([{ targets: [newer], source, parent: older.headline, splices: [] }]);
  return { changes: [changeOf(source, [splice]), ...changes] };
}

/** `to` is a section's title, in place of the likeliest. */
export async function acceptOffer(memex: Memex, id: string, to?: string): Promise<Receipt & { message: string }> {
  const context = await openContext(memex);
  let message = "";
  const action = await memex.writer.apply(() => {
    const source = knowledge(memex);
    const { kind, facts, sections, time } = findOffer(memex, source, id);
    const [first, ...others] = facts.flatMap(({ start }) => targetAt(memex, source, lineAt(source.doc, start)) ?? []);
    const title = to ?? sections[0];
    if (kind !== "replace" && !title) throw new Problem("usage", "No section is likely.", "Give its title with --to.");
    const [[older], [, olderFact]] = [others, facts];
    const edit =
      kind === "replace"
        ? first && older && olderFact && replacing(context, first, older, olderFact, time)
        : first && moveToSection(context, [first, ...others], title ?? "");
    if (!edit) return null;
    const { changes, remarks } = complete(context, edit);
    const summary =
      kind === "replace" ? "Marked the older fact as replaced" : `Moved ${counted(facts.length, "fact")} to ${title}`;
    message = [`${summary}.`, ...remarks].join(" ");
    const label = kind === "replace" ? "edit: replace a fact" : "edit: move to another section";
    return { kind: "edit", label, changes, words: facts.map(({ text }) => text), summary };
  });
  if (!action) throw new Problem("unchanged", `That is under ${to} already.`, "Choose another section.");
  return { ...receiptOf(action), message };
}
