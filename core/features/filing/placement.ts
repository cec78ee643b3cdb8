// Chooses a note's section: by the user's tag, else by the scores, with the chat model's odds added where they are close.
import { newSectionTurns, NO_SECTION, sectionTurns } from "../../../models/prompts/filing.ts";
import { withoutLinks } from "../../formats/org/links.ts";
import { UNSORTED } from "../../notes/knowledge.ts";
import type { Memex } from "../../notes/memex.ts";
import { isTrusted, trustIn } from "../../services/judge/odds.ts";
import type { FilingModel } from "./filing-model.ts";
import type { SectionMatch, SectionRanking, SectionRanker } from "./sections.ts";

interface Note {
  readonly text: string;
  readonly tags: readonly string[];
  /** The capture that the text is one part of. */
  readonly context?: string;
  /** What the chat model has read of it already. */
  readonly asked?: string;
}

interface Judges {
  readonly memex: Memex;
  readonly ranker: SectionRanker;
  readonly filingModel: FilingModel | null;
}

const SHORTLIST = 5;
/** With this lead the scores are hardly ever wrong, and the chat model is not asked. */
const CLEAR_LEAD = 0.15;
/** What the logarithm of the chat model's odds counts beside a score, and the least odds that it can give. */
const WEIGHT = 0.06;
/** A needless section costs more than a loose fit, so the best must fall this far short before another is opened. */
const SHORTFALL = 0.04;
const MIN_SHARE = 0.005;
/** The opening of a long text says what it is about. */
const OPENING = 300;

function titleCase(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** The best section, or null for a new one. */
async function bestOf(
  { sections, newFrom }: SectionRanking,
  asked: string,
  filingModel: FilingModel | null,
): Promise<string | null> {
  const shortlist = sections
    .filter(({ title }, at) => title !== NO_SECTION && sections.findIndex((other) => other.title === title) === at)
    .slice(0, SHORTLIST);
  const [first, second] = [...sections.slice(0, 2).map(({ score }) => score), newFrom].sort((a, b) => b - a);
  const byScore = sections[0] && sections[0].score >= newFrom ? sections[0].title : null;
  if (!filingModel || !asked || shortlist.length === 0 || (byScore && (first ?? 0) - (second ?? 0) >= CLEAR_LEAD))
    return byScore;
  if (!isTrusted(filingModel.chat, "section")) return byScore;
  const titles = shortlist.map(({ title }) => title);
  const answer = await filingModel.weigh(sectionTurns(asked, titles), [...titles, NO_SECTION]);
  if (!answer) return byScore;
  const weight = WEIGHT * trustIn(filingModel.chat, "section");
  const options: (Omit<SectionMatch, "title"> & { title: string | null })[] = [...shortlist];
  if ((shortlist[0]?.score ?? 0) < newFrom - SHORTFALL) options.push({ title: null, score: newFrom });
  const totals = options.map(({ score }, at) => score + weight * Math.log((answer.shares[at] ?? 0) + MIN_SHARE));
  return options[totals.indexOf(Math.max(...totals))]?.title ?? null;
}

/** A capable model's name for a new section, or the old one that the name turns out to mean. */
async function nameOf(
  ranking: SectionRanking,
  asked: string,
  { memex, ranker, filingModel }: Judges,
): Promise<string | null> {
  if (!filingModel?.capable || !asked || ranking.crowded) return null;
  const titles = ranking.sections.slice(0, SHORTLIST).map(({ title }) => title);
  const name = (await filingModel.write({ turns: newSectionTurns(asked, titles), maxTokens: 12 }))?.text.trim() ?? "";
  const isTitle = /^\p{L}[\p{L}\p{M}&+' -]{1,29}$/u.test(name) && name.split(" ").length <= 3;
  if (!isTitle || memex.privacy.hasPrivateTag(name)) return null;
  return (await ranker.synonymOf(name)) ?? ((await ranker.isAbout(name, asked)) ? titleCase(name) : null);
}

export async function chooseSection({ text, tags, context, asked }: Note, judges: Judges): Promise<string> {
  const { ranker, filingModel } = judges;
  const plain = withoutLinks(text.slice(0, 10_000));
  const ranking = await ranker.rank(plain, tags, context);
  if (ranking.tagged) return ranking.tagged;
  const tag = tags.find((name) => /^\p{L}/u.test(name) && name !== "ATTACH");
  const tagged = tag && ((await ranker.synonymOf(tag)) ?? titleCase(tag));
  if (!filingModel) return tagged ?? (await bestOf(ranking, "", null)) ?? UNSORTED;
  const question = asked ?? Array.from(plain.replaceAll(/\s+/g, " ").trim()).slice(0, OPENING).join("");
  const best = await bestOf(ranking, question, filingModel);
  const named = best ?? tagged ?? (await nameOf(ranking, question, judges));
  return named ?? (await bestOf(ranking, "", null)) ?? ranking.theme ?? UNSORTED;
}
