// Scores the sections of the knowledge document against a text, by meaning and by words. Private text has no part in it.
import { createPacer } from "../../base/pacer.ts";
import { bodyText, entryText } from "../../formats/org/body.ts";
import { descendants, lineAt, type OrgDocument } from "../../formats/org/document.ts";
import { withoutLinks } from "../../formats/org/links.ts";
import { nameKey } from "../../formats/org/titles.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { type TermCounts, countInto, termSet, termsOf } from "../../formats/text/terms.ts";
import { wordsOf } from "../../formats/text/tokenize.ts";
import { centre, dot, type Embed } from "../../formats/text/vectors.ts";
import { fold } from "../../formats/text/words.ts";
import { guardedFacts } from "../../notes/facts.ts";
import { readSections, type Section, UNSORTED } from "../../notes/knowledge.ts";
import type { Memex } from "../../notes/memex.ts";
import type { FolderPrivacy } from "../../notes/privacy/decision.ts";
import { factPrivacy } from "../../notes/survey.ts";
import { sha256 } from "../../vault/source.ts";
import type { Corrections } from "./corrections.ts";
import { type SectionProfile, type Theme, themesOf, titlesOf } from "./themes.ts";

export interface SectionMatch {
  readonly title: string;
  readonly score: number;
}

export interface SectionRanking {
  /** The public sections, best first. */
  readonly sections: readonly SectionMatch[];
  /** The section that one of the note's tags names. */
  readonly tagged: string | null;
  /** The score that a section must reach to be a better home than a new one. */
  readonly newFrom: number;
  /** The theme that could name a new section. Unless it `isSure`, that takes a second opinion. */
  readonly theme: { readonly title: string; readonly names: ReadonlySet<string>; readonly isSure: boolean } | null;
  /** Whether the scores come from an embedder too, and not from words alone. */
  readonly byMeaning: boolean;
  /** So many sections have stayed tiny that only a broad theme may open another. */
  readonly crowded: boolean;
}

/** A section is judged by its newest entries, so that a huge document costs no more than a usual one. */
const MAX_TEXTS = 60;
const MAX_CHARACTERS = 2000;
/** The embedder is given the opening, which says what a text is about. */
const OPENING = 400;
const MEASURE =
  /(?<!\S)-?\d[\d.,:/x]* ?(?:%|°[CF]?|[kmc]?[glm]|min\p{L}*|hours?|sec\p{L}*|degrees|bar|psi)?(?![\p{L}\d])/gu;

// Beside a weight of 1 for the cosine of the vectors.
const COSINE_WEIGHT = 1;
const PRESENCE_WEIGHT = 0.15;
const SHORT_TERMS = 12;
const TITLE_BONUS = 0.15;
/** A theme must beat the best section by this much to open a new one, and by more for each that has stayed tiny. */
const NEW_MARGIN = 0.2;
const SPRAWL_MARGIN = 0.01;
const READS_LIKE = 0.55;
/** Two titles name one thing if their cosine is this many standard deviations above that of two themes' titles. */
const SAME_NAME = 4.7;
const SURE_THEME_SCORE = 0.5;
const MAX_TINY = 12;
const MIN_SCORE = { meaning: 0.15, words: 0.05 };

/** Code and links say little to an embedder, and use up what it reads. */
function opening(text: string): string {
  const prose = text.replaceAll(/```[^]*?(?:```|$)|https?:\/\/\S+/g, " ").replaceAll(/\s+/g, " ");
  return (prose.trim() || text).slice(0, OPENING).replace(/\p{Cs}$/u, "");
}

/** To an embedder, two facts with a like measure are alike: a ferry of 90 minutes would go with a loaf of 45. */
function gist(text: string): string {
  const prose = opening(text);
  return prose.replaceAll(MEASURE, "").trim() || prose;
}

function textsOf(memex: Memex, doc: OrgDocument, { headline }: Section, privacy: FolderPrivacy): string[] {
  const reasonIn = privacy.reasonsIn(memex.settings.layout.knowledge, doc);
  const facts = guardedFacts(privacy, doc, headline);
  const own =
    facts.length > 0
      ? facts.flatMap((fact) => (fact.private ? [] : fact.text))
      : bodyText(doc, headline).split(/\n\s*\n/);
  const below = descendants(headline).filter((entry) => !reasonIn(entry));
  const texts = [...own.slice(-MAX_TEXTS), ...below.slice(-MAX_TEXTS).map((entry) => entryText(doc, entry))];
  // Text cut short or without its links could spell a private tag that the whole did not.
  const plain = texts.map((text) => withoutLinks(text.slice(0, MAX_CHARACTERS)));
  return plain.filter((text) => text.trim() && !memex.privacy.hasPrivateTag(text));
}

/**
 * How far a text's words point to each profile, where a word that few profiles have counts for more. A long text is
 * judged by the cosine of the two bags, and a short one mostly by how many of its words are there at all.
 */
function wordScores(text: string, profiles: readonly SectionProfile[]): number[] {
  const spread: TermCounts = new Map();
  for (const { bag } of profiles) countInto(spread, bag.keys());
  const weight = (term: string, count: number): number =>
    Math.sqrt(count) * Math.log(1 + (profiles.length + 1) / (spread.get(term) ?? 1));
  const length = (bag: TermCounts): number =>
    Math.sqrt([...bag].reduce((sum, [term, n]) => sum + weight(term, n) ** 2, 0)) || 1;
  const query = countInto(new Map(), termsOf(text));
  const queryLength = length(query);
  const brevity = Math.min(1, SHORT_TERMS / query.size) / Math.sqrt(query.size + 3);
  return profiles.map(({ bag }) => {
    const shared = [...query].filter(([term]) => bag.has(term));
    if (shared.length === 0) return 0;
    const product = shared.reduce((sum, [term, n]) => sum + weight(term, n) * weight(term, bag.get(term) ?? 0), 0);
    const present = shared.reduce((sum, [term]) => sum + 1 / Math.sqrt(spread.get(term) ?? 1), 0);
    return (COSINE_WEIGHT * product) / queryLength / length(bag) + PRESENCE_WEIGHT * present * brevity;
  });
}

/**
 * What outlasts a run of filing, so that a note costs no reading of the sections that have not changed. Profiles hold only as
 * long as the themes that they were made with, which change with the embedder.
 */
function keptProfiles(): { themes: readonly Theme[] | null; byHash: Map<string, SectionProfile> } {
  return { themes: null, byHash: new Map() };
}

/** Lasts for one run of filing. */
export class SectionRanker {
  private readonly memex: Memex;
  private readonly embed: Embed;
  private readonly corrections: Corrections;
  private themes: Promise<readonly Theme[]> | undefined;

  constructor(memex: Memex, embed: Embed, corrections: Corrections) {
    this.corrections = corrections;
    this.memex = memex;
    this.embed = embed;
  }

  /** `context` is the capture that the text is one part of. */
  async rank(whole: string, tags: readonly string[], context = ""): Promise<SectionRanking> {
    const text = whole.slice(0, MAX_CHARACTERS);
    const sections = await this.readProfiles();
    const taken = (theme: Theme): boolean => sections.some((section) => section.theme === theme);
    const themes = (await this.readThemes()).filter(
      (theme) => !taken(theme) && !this.memex.privacy.hasPrivateTag(titlesOf(theme).join(" ")),
    );
    const [own, around] = (await this.embed([text, context].filter(Boolean).map(gist))) ?? [];
    const vector = own && around ? centre([own, own, own, around]) : own;
    const words = wordScores(text, [...sections, ...themes]);
    const taught = await this.corrections.scoreAdjustments(gist(text));
    const mentioned = new Set(wordsOf(fold(text)));
    const scored = [...sections, ...themes].map((profile, at) => {
      const name = wordsOf(fold(profile.title));
      const named = at < sections.length && name.length > 0 && name.every((word) => mentioned.has(word));
      const meaning = vector && profile.centre ? dot(vector, profile.centre) : 0;
      const score = meaning + (words[at] ?? 0) + (named ? TITLE_BONUS : 0) + (taught.get(profile.title) ?? 0);
      return { title: profile.title, score, at: at - sections.length };
    });
    scored.sort((a, b) => b.score - a.score);
    // A theme that is the narrower or the broader of a section's own gives its notes to that section.
    const top = themes[scored[0]?.at ?? -1];
    const isRelatedTheme = (theme?: Theme): boolean =>
      !!top && !!theme && (theme.names.has(top.broader) || top.names.has(theme.broader));
    const home = scored.find(({ at }) => at < 0 && isRelatedTheme(sections.at(at)?.theme));
    if (home) home.score = scored[0]?.score ?? home.score;
    const matches = scored.filter(({ at }) => at < 0).sort((a, b) => b.score - a.score);
    const fresh = scored.find(({ at }) => at >= 0);
    const least = MIN_SCORE[vector ? "meaning" : "words"];
    const theme = fresh && fresh.score >= least ? themes[fresh.at] : undefined;
    const tiny = sections.filter(({ size }) => size <= 1).length;
    const margin = NEW_MARGIN + SPRAWL_MARGIN * tiny;
    const keys = new Set(tags.map(nameKey));
    const tagged =
      sections.find(({ title }) => keys.has(nameKey(title))) ??
      sections.find((section) => section.tags.some((tag) => keys.has(nameKey(tag))));
    const language = detectLanguage([text, ...sections.map(({ sample }) => sample)].join("\n"));
    return {
      sections: matches,
      tagged: tagged?.title ?? null,
      newFrom: Math.max(least, (fresh?.score ?? 0) - margin),
      crowded: tiny >= MAX_TINY,
      theme: theme
        ? {
            title: theme.translations[language ?? ""] ?? theme.title,
            names: theme.names,
            isSure: !vector || (fresh?.score ?? 0) >= SURE_THEME_SCORE,
          }
        : null,
      byMeaning: !!vector,
    };
  }

  /** The section that a proposed title is only another name for, such as `Recipes` for `Cooking`. */
  async synonymOf(title: string): Promise<string | null> {
    const key = nameKey(title);
    const stems = (name: string): string => termsOf(name).join(" ") || nameKey(name);
    const sections = await this.readProfiles();
    const same = sections.find((section) => nameKey(section.title) === key || stems(section.title) === stems(title));
    const theme = (await this.readThemes()).find(({ names }) => names.has(key));
    const broad = theme && titlesOf(theme).map(nameKey);
    const known = same ?? sections.find((section) => broad?.includes(nameKey(section.title)));
    if (known) return known.title;
    const [own = [], ...names] = (await this.embed([title, ...sections.map((section) => section.title)])) ?? [];
    const cosines = names.map((name) => dot(own, name));
    return sections[cosines.indexOf(Math.max(await this.sameNameFrom(), ...cosines))]?.title ?? null;
  }

  /** Embedders differ more on lone words than on sentences, even once they are calibrated. */
  private async sameNameFrom(): Promise<number> {
    const names = (await this.embed((await this.readThemes()).map(({ title }) => title))) ?? [];
    const cosines = names.flatMap((name, at) => names.slice(0, at).map((other) => dot(name, other)));
    const mean = cosines.reduce((sum, cosine) => sum + cosine, 0) / cosines.length;
    const variance = cosines.reduce((sum, cosine) => sum + (cosine - mean) ** 2, 0) / cosines.length;
    return mean + SAME_NAME * Math.sqrt(variance);
  }

  /** Whether a name says anything of a text, as "Unknown" and "Notes" do not. With no embedder it is taken to. */
  async isAbout(name: string, text: string): Promise<boolean> {
    const [title, vector] = (await this.embed([name, gist(text)])) ?? [];
    return !title || !vector || dot(title, vector) >= MIN_SCORE.meaning;
  }

  private readThemes(): Promise<readonly Theme[]> {
    return (this.themes ??= themesOf(this.memex, this.embed));
  }

  private async readProfiles(): Promise<SectionProfile[]> {
    const { vault, settings } = this.memex;
    const themes = await this.readThemes();
    const privacy = await factPrivacy(this.memex);
    const { file, doc } = vault.org(settings.layout.knowledge);
    const reasonIn = privacy.reasonsIn(file, doc);
    const kept = this.memex.shared(keptProfiles);
    if (kept.themes !== themes) Object.assign(kept, { themes, byHash: new Map() });
    const profiles = new Map<string, SectionProfile>();
    const pace = createPacer();
    for (const section of readSections(doc)) {
      const { headline, title } = section;
      if (reasonIn({ start: headline.start, end: headline.lineEnd }) || nameKey(title) === nameKey(UNSORTED)) continue;
      const text = doc.text.slice(headline.start, headline.subtreeEnd);
      const lastLine = lineAt(doc, headline.subtreeEnd - 1);
      const hidden = privacy
        .privateLines(file)
        .flatMap(({ line }) => (line > headline.line && line <= lastLine ? line - headline.line : []));
      const key = sha256(text + hidden.join());
      profiles.set(
        key,
        kept.byHash.get(key) ?? (await this.profileOf(section, textsOf(this.memex, doc, section, privacy))),
      );
      await pace();
    }
    // A profile that was made as the embedder failed has no vector, and must be made again.
    kept.byHash = new Map([...profiles].filter(([, profile]) => profile.centre || !themes[0]?.centre));
    return [...profiles.values()];
  }

  /** A section that bears a theme's name, or reads like it, is taken to hold that theme. That steadies a small one. */
  private async profileOf({ title, headline }: Section, texts: readonly string[]): Promise<SectionProfile> {
    const themes = await this.readThemes();
    const own = await this.embed([title, ...texts].map(gist));
    const plain = own && centre([...own, ...own.slice(0, 1)]);
    const cosines = themes.map((other) => (plain && other.centre ? dot(plain, other.centre) : 0));
    const theme =
      themes.find(({ names }) => names.has(nameKey(title))) ??
      themes[cosines.indexOf(Math.max(READS_LIKE, ...cosines))];
    const bag = countInto(new Map(theme?.bag), termsOf(title), 2);
    for (const text of texts) countInto(bag, termSet(text));
    const steadying = [own?.[0], theme?.centre, theme?.centre].flatMap((vector) => vector ?? []);
    const sample = texts
      .slice(-2)
      .map((text) => opening(text).slice(0, 70))
      .filter((text) => !this.memex.privacy.hasPrivateTag(text));
    const middle = own && centre([...own, ...steadying]);
    return { title, sample: sample.join(" / "), tags: headline.tags, size: texts.length, bag, centre: middle, theme };
  }
}
