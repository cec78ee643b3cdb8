// Chooses a note's section: by the user's tag, else by the scores and the chat model. In doubt it is Unsorted.
import { newSectionTurns, NO_SECTION, sectionTurns } from "../../../models/prompts/filing.ts";
import type { Filed } from "../../base/action.ts";
import { upperFirst } from "../../base/wording.ts";
import { withoutLinks } from "../../formats/org/links.ts";
import { nameKey } from "../../formats/org/titles.ts";
import type { Embed } from "../../formats/text/vectors.ts";
import { UNSORTED } from "../../notes/knowledge.ts";
import type { Memex } from "../../notes/memex.ts";
import { isTrusted, trustIn } from "../../services/judge/odds.ts";
import type { FilingModel } from "./filing-model.ts";
import type { SectionMatch, SectionRanking, SectionRanker } from "./sections.ts";
import { commonWord, relatedUnsorted } from "./unsorted.ts";

export interface Placement {
  readonly section: string;
  readonly doubts?: Filed["doubts"];
}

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
  readonly embed: Embed;
  readonly filingModel: FilingModel | null;
}

const SHORTLIST = 5;
const MAX_LIKELY = 3;
/** With this score and lead the scores are hardly ever wrong, and the chat model is not asked. */
const CLEAR = { score: 0.5, lead: 0.25 };
/** With no model to ask, less than this is a guess. */
const PLAUSIBLE = { score: 0.2, lead: 0.03 };
/** What the logarithm of the chat model's probability counts beside a score, and the least that it can give. */
const WEIGHT = 0.06;
const MIN_SHARE = 0.005;
/**
 * Some section always scores best, whether or not any fits. Its score and half its probability must reach this, which
 * best told Memex's own captures from the same with their section left out.
 */
const FIT_THRESHOLD = 0.45;
const SHARE_WEIGHT = 0.5;
/** The opening of a long text says what it is about. */
const OPENING = 300;

function titleCase(name: string): string {
  return upperFirst(name.replaceAll("_", " "));
}

interface Shortlist {
  /** Best first. */
  readonly titles: readonly string[];
  readonly isSure: boolean;
}

function leads([first, second]: readonly SectionMatch[], { score, lead }: typeof CLEAR): boolean {
  return !!first && first.score >= score && first.score - (second?.score ?? 0) >= lead;
}

async function shortlistOf(
  { sections, newFrom, byMeaning }: SectionRanking,
  asked: string,
  filingModel: FilingModel | null,
): Promise<Shortlist> {
  const best = sections
    .filter(({ title }, at) => title !== NO_SECTION && sections.findIndex((other) => other.title === title) === at)
    .slice(0, SHORTLIST);
  const titles = best.map(({ title }) => title);
  const isSure = (best[0]?.score ?? -Infinity) >= newFrom && (!byMeaning || leads(best, PLAUSIBLE));
  const isClear = isSure && (!byMeaning || leads(best, CLEAR));
  if (isClear || !filingModel || !asked || best.length === 0 || !isTrusted(filingModel.chat, "section"))
    return { titles, isSure };
  const answer = await filingModel.weigh(sectionTurns(asked, titles), [...titles, NO_SECTION]);
  if (!answer) return { titles, isSure };
  const weight = WEIGHT * trustIn(filingModel.chat, "section");
  const judged = best
    .map(({ title, score }, at) => ({ title, share: answer.shares[at] ?? 0, score }))
    .map((section) => ({ ...section, total: section.score + weight * Math.log(section.share + MIN_SHARE) }))
    .sort((a, b) => b.total - a.total);
  const { score = 0, share = 0 } = judged[0] ?? {};
  return { titles: judged.map(({ title }) => title), isSure: score + SHARE_WEIGHT * share >= FIT_THRESHOLD };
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

export async function chooseSection({ text, tags, context, asked }: Note, judges: Judges): Promise<Placement> {
  const { memex, ranker, embed, filingModel } = judges;
  const plain = withoutLinks(text.slice(0, 10_000));
  const ranking = await ranker.rank(plain, tags, context);
  if (ranking.tagged) return { section: ranking.tagged };
  const tag = tags.find((name) => /^\p{L}/u.test(name) && name !== "ATTACH");
  const tagged = tag && ((await ranker.synonymOf(tag)) ?? titleCase(tag));
  if (tagged && !filingModel) return { section: tagged };
  const question = asked ?? Array.from(plain.replaceAll(/\s+/g, " ").trim()).slice(0, OPENING).join("");
  const { titles, isSure } = await shortlistOf(ranking, question, filingModel);
  const sure = isSure ? titles[0] : tagged;
  if (sure) return { section: sure };

  const { theme, sections, newFrom } = ranking;
  const name = await nameOf(ranking, question, judges);
  // Two judges must agree on a section: the model's name for it, with the scores or with the theme.
  if (name && (name === sections[0]?.title || theme?.names.has(nameKey(name)))) return { section: name };
  const isThemeAhead = !!theme?.isSure && (sections[0]?.score ?? -Infinity) < newFrom;
  if (theme && isThemeAhead && filingModel && !name) return { section: theme.title };

  const fresh = [name, isThemeAhead && theme?.title].filter((title) => typeof title === "string");
  const likelySections = [...new Set([...fresh.slice(0, 1), ...titles])].slice(0, MAX_LIKELY);
  const facts = await relatedUnsorted(memex, plain, embed);
  const title = facts.length > 0 && (fresh[0] ?? commonWord([plain, ...facts]) ?? theme?.title);
  return {
    section: UNSORTED,
    doubts: { likelySections, ...(title && { newSection: { title: titleCase(title), facts } }) },
  };
}
