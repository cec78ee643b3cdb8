// Reads a public note and says where it goes. The tiers share these steps, and differ in who words and who chooses.
import { KIND_OPTIONS, kindTurns } from "../../models/prompts/compile.ts";
import type { Job } from "../job.ts";
import { hasDetails, inventedDetails } from "../language/faithful.ts";
import type { Chat, GenerateRequest, Reply, Turn } from "../llm/types.ts";
import type { Memex } from "../memex.ts";
import { formatLink, withoutLinks } from "../org/links.ts";
import { isProblem, Problem } from "../problem.ts";
import { embedCached } from "../search/vector-cache.ts";
import type { Setback } from "./backoff.ts";
import { type Ask, proposeFiling, proposeSection } from "./capable.ts";
import { clauseText, readClauses, statementsOf } from "../language/clauses.ts";
import { isBare, languageOf, spellOut } from "./czech.ts";
import type { InboxEntry } from "./inbox.ts";
import { announcesTask, Judges } from "./judges.ts";
import { type Article, keyPoints } from "./key-points.ts";
import { type NewFact, readFacts, UNSORTED } from "./knowledge.ts";
import { fetchPages, headingOf, linksIn, withoutBareLinks } from "./links.ts";
import { earlierFacts, factKey } from "./repeats.ts";
import { faultOf, NOT_ITS_OWN } from "../judge/rewrite-check.ts";
import { isStructured } from "./route.ts";
import { type Ranking, SectionRanker } from "./sections.ts";
import { asArticle, asOutline, LONGEST_NOTE, whyUnusable } from "./shape.ts";
import type { Embed } from "../judge/terms.ts";
import { asSentence, type Judged, trimStatement } from "./trim.ts";
import type { PlacedFact, Verdict } from "./verdict.ts";

const SHORTLIST = 10;
const LONGEST_TASK = 300;
/** After this many failures in a row the fault is the model's, not an entry's, and the rest wait without a try. */
const MOST_FAILURES = 3;
const MOST_MALFORMED = 3;
const NEW_TASK: Verdict = { to: "tasks", project: null, isNew: true };

/** What lasts for one compile. */
interface Tools {
  readonly memex: Memex;
  readonly job: Job;
  readonly embed: Embed;
  readonly ranker: SectionRanker;
  readonly judges: Judges;
}

function titleCase(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** The reading of one note. `chat` is null when the user has chosen no model. */
class Reading {
  /** The chat model that answered last. */
  by: string | undefined;
  readonly remarks: string[] = [];
  private readonly tools: Tools;
  private readonly entry: InboxEntry;
  private readonly chat: Chat | null;
  private readonly setback: Setback | undefined;

  constructor(tools: Tools, entry: InboxEntry, chat: Chat | null, setback: Setback | undefined) {
    this.tools = tools;
    this.entry = entry;
    this.chat = chat;
    this.setback = setback;
  }

  async verdict(): Promise<Verdict> {
    const { entry } = this;
    const { text } = entry;
    if (isStructured(entry)) return this.whole();
    const unusable = whyUnusable(text);
    if (unusable) return { to: "review", reason: `${unusable} Reword it and remove the review tag, or delete it.` };
    const own = withoutBareLinks(text);
    const unlinked = own.replaceAll(/https?:\/\/\S+/gi, "");
    if (unlinked.length > LONGEST_NOTE) {
      const article = this.chat && asArticle(text);
      if (!article) return this.whole();
      const heading = article.url ? formatLink(article.url, article.title) : article.title;
      return { to: "facts", facts: [await this.summarise(heading, article)] };
    }
    const urls = linksIn(text);
    const earlier = urls.length === 0 && this.ask ? earlierFacts(this.tools.memex, entry) : [];
    if (earlier.length > 0)
      return { to: "facts", facts: earlier.map((fact) => ({ text: fact.text, section: UNSORTED })) };
    const usable = own !== "" && (urls.length === 0 || whyUnusable(unlinked) === null);
    const verdict = usable ? await this.ownWords(own) : null;
    if (verdict && verdict.to !== "facts") return verdict;
    return { to: "facts", facts: await this.withPages(verdict?.facts ?? [], urls) };
  }

  private async whole(): Promise<Verdict> {
    const { doc, text } = this.entry;
    const titles = doc.headlines.slice(1, 50).map(({ title }) => title);
    return { to: "section", section: await this.sectionFor([text, ...titles].join("\n")) };
  }

  /** The user's own private tag may be an everyday word, so the fixed turns that use it are left out. */
  private allowed(turns: readonly Turn[]): Turn[] {
    const marked = turns.map(({ text }) => this.tools.memex.privacy.marks(text));
    // After the system turn come pairs of a question and its answer, and last the question that is meant.
    return turns.filter(
      (_, at) => at === turns.length - 1 || !(marked[at] || (at > 0 && marked[at % 2 ? at + 1 : at - 1])),
    );
  }

  private async generate(request: GenerateRequest): Promise<Reply | null> {
    const { signal } = this.tools.job;
    try {
      const reply = await this.chat?.generate({ ...request, turns: this.allowed(request.turns), signal });
      this.by = reply?.by;
      return reply ?? null;
    } catch (error) {
      if (isProblem(error, "prompt-too-long") || isProblem(error, "private")) return null;
      throw error;
    }
  }

  /** Null unless the model is capable. One that keeps giving nonsense for this note is not asked again. */
  private get ask(): Ask | null {
    if (this.chat?.tier !== "capable") return null;
    const hopeless = this.setback?.code === "model-output" && this.setback.tries >= MOST_MALFORMED;
    return async (turns, schema, maxTokens) => (hopeless ? null : this.generate({ turns, schema, maxTokens }));
  }

  private rank(text: string, context?: string): Promise<Ranking> {
    return this.tools.ranker.rank(withoutLinks(text.slice(0, 10_000)), this.entry.headline.tags, context);
  }

  /** The user's tag comes first, then a model's proposal, then the scores. */
  private async choose(ranking: Ranking, proposed?: string | null): Promise<string> {
    const { memex, ranker } = this.tools;
    if (ranking.tagged) return ranking.tagged;
    if (proposed) {
      const known = await ranker.synonymOf(proposed);
      if (known) return known;
      const isTitle = /^\p{L}[\p{L}\p{M}&+' -]{1,29}$/u.test(proposed) && proposed.split(" ").length <= 3;
      const sound = isTitle && inventedDetails(this.entry.text, proposed.toLowerCase()).length === 0;
      if (sound && !ranking.crowded && !memex.privacy.marks(proposed)) return titleCase(proposed);
    }
    const tag = this.entry.headline.tags.find((name) => /^\p{L}/u.test(name) && name !== "ATTACH");
    const best = ranking.fits ? ranking.sections[0]?.title : undefined;
    const tagged = tag && ((await ranker.synonymOf(tag)) ?? titleCase(tag));
    return this.chat ? (best ?? tagged ?? ranking.theme ?? UNSORTED) : (tagged ?? best ?? UNSORTED);
  }

  private async sectionFor(text: string): Promise<string> {
    const ranking = await this.rank(text);
    const { ask } = this;
    const proposed =
      ask && !ranking.tagged ? await proposeSection(ask, ranking.sections.slice(0, SHORTLIST), text) : null;
    return this.choose(ranking, proposed);
  }

  private async ownWords(text: string): Promise<Verdict> {
    const outline = asOutline(text);
    if (!outline && text.length <= LONGEST_TASK && announcesTask(text)) return NEW_TASK;
    if (outline || !this.chat) {
      const fact: NewFact = (this.chat && outline) ?? { text };
      return { to: "facts", facts: [{ ...fact, section: await this.sectionFor(text) }] };
    }
    const language = await languageOf(text);
    const { ask } = this;
    return ask ? this.rephrase(ask, text, language) : this.trim(this.chat, text, language);
  }

  private async trim(chat: Chat, text: string, language: string | null): Promise<Verdict> {
    const { judges, job } = this.tools;
    const turns = this.allowed(kindTurns(text.slice(0, LONGEST_TASK)));
    const [odds = 0.5] = await chat.weigh(turns, KIND_OPTIONS, { signal: job.signal }).catch((error: unknown) => {
      if (isProblem(error, "private")) return [];
      throw error;
    });
    this.by = chat.name;
    const clauses = await judges.weighClauses(readClauses(text, language));
    const statements = statementsOf(clauses, (clause) => clause.worth !== "content");
    const said = statements.map((statement) => coreOf(statement).join(", ")).filter(Boolean);
    if (text.length <= LONGEST_TASK && (await judges.isTask(said, odds))) return NEW_TASK;
    const english = (language ?? "en") === "en";
    const trimmed: string[] = [];
    for (const statement of statements) {
      const short = await trimStatement(statement, english, (prompt, grammar, maxTokens) =>
        this.generate({ turns: prompt, grammar, maxTokens }),
      );
      trimmed.push(asSentence(short, language));
    }
    const sound = trimmed.length > 0 && !faultOf({ text, core: coreOf(clauses) }, trimmed);
    const facts: PlacedFact[] = [];
    for (const fact of sound ? trimmed : [text]) {
      const spelled = await this.spell(fact, language);
      facts.push({
        text: spelled,
        section: await this.choose(await this.rank(spelled, trimmed.length > 1 ? text : "")),
      });
    }
    return { to: "facts", facts };
  }

  private async rephrase(ask: Ask, text: string, language: string | null): Promise<Verdict> {
    const { judges, memex } = this.tools;
    const own = await this.spell(text, language);
    const ranking = await this.rank(own);
    const proposal = await proposeFiling(ask, ranking.sections.slice(0, SHORTLIST), text);
    if (proposal?.kind === "task" && text.length <= LONGEST_TASK) return NEW_TASK;
    if (proposal?.kind === "nothing" && text.length <= 80 && !hasDetails(text)) {
      return {
        to: "review",
        reason: "The model found nothing to file. Reword it and remove the review tag, or delete it.",
      };
    }
    const proposed = proposal?.kind === "facts" ? proposal.facts : [];
    const texts = proposed.map((fact) => fact.text.replaceAll(/\s+/g, " "));
    const core = coreOf(await judges.weighClauses(readClauses(text, language)));
    const fault =
      texts.length === 0 || memex.privacy.marks(texts.join("\n")) ? "there is none" : faultOf({ text, core }, texts);
    if (fault) {
      if (texts.length > 0) this.remarks.push("Your own words were filed, as the rewrite did not pass the checks.");
      // A rewrite that is about something else says nothing of where this note belongs.
      const section = await this.choose(ranking, fault === NOT_ITS_OWN ? null : proposed[0]?.section);
      return { to: "facts", facts: [{ text: own, section }] };
    }
    const facts: PlacedFact[] = [];
    for (const [at, fact] of texts.entries()) {
      facts.push({
        text: await this.spell(fact, language),
        section: await this.choose(ranking, proposed[at]?.section),
      });
    }
    return { to: "facts", facts };
  }

  private async spell(text: string, language: string | null): Promise<string> {
    const { vault, settings } = this.tools.memex;
    const byHand = (): string => {
      const facts = readFacts(vault.org(settings.layout.knowledge).doc).filter(({ source }) => source === null);
      return facts.map((fact) => fact.text).join("\n");
    };
    return isBare(this.entry.text) ? spellOut(text, language, byHand) : text;
  }

  private async summarise(heading: string, article: Article): Promise<PlacedFact> {
    const { memex, job, embed } = this.tools;
    const { ask, chat } = this;
    const points = await keyPoints(article, {
      embed,
      isPrivate: (text) => memex.privacy.marks(text),
      // No script takes more than about a token a character, and half the context is left for the rest.
      writer: ask && chat && { ask, room: Math.min(6000, chat.contextSize / 2) },
      progress: (done, total) => job.progress({ label: "Reading an article", done, total, unit: "items" }),
    });
    return { text: heading, points, section: await this.sectionFor([article.title, ...points].join("\n")) };
  }

  /** Adds a fact for each link. One that could not be read goes with the rest of its note. */
  private async withPages(own: readonly PlacedFact[], urls: readonly string[]): Promise<PlacedFact[]> {
    const { memex, job } = this.tools;
    if (urls.length === 0) return [...own];
    const known = new Set(
      readFacts(memex.vault.org(memex.settings.layout.knowledge).doc).map(({ text }) => factKey(text)),
    );
    const isKnown = (url: string): boolean => known.has(factKey(formatLink(url, "title")));
    const facts = [
      ...own,
      ...urls.filter(isKnown).map((url) => ({ text: formatLink(url, "title"), section: UNSORTED })),
    ];
    const fresh = urls.filter((url) => !isKnown(url));
    for (const page of await fetchPages(memex, fresh, job.signal, this.setback)) {
      const { url, fetched, remark } = page;
      if (remark) this.remarks.push(remark);
      const text = headingOf(memex, page);
      const title = fetched?.title && !memex.privacy.marks(fetched.title) ? fetched.title : "";
      if (fetched?.state === "article") facts.push(await this.summarise(text, { title, text: fetched.text }));
      else if (fetched || !own.some((fact) => [fact.text, ...(fact.points ?? [])].join(" ").includes(url))) {
        const section =
          own[0]?.section ?? (title ? await this.sectionFor(title) : await this.choose(await this.rank("")));
        facts.push({ text, section });
      }
    }
    return facts;
  }
}

function coreOf(clauses: readonly Judged[]): string[] {
  return clauses.filter(({ worth }) => worth === "content").map(clauseText);
}

/** Lasts for one compile, so that what it learns of the knowledge document and the models serves every note. */
export class NoteReader {
  private readonly tools: Tools;
  private failures: Problem[] = [];
  private embedderFailed = false;

  constructor(memex: Memex, job: Job) {
    const embed: Embed = async (texts) => {
      const found = this.embedderFailed ? null : await memex.models.embedder();
      if (found?.state !== "ready") return null;
      try {
        // An example, or a text cut short, can spell one of the user's private tags.
        const allowed = texts.map((text) => (memex.privacy.marks(text) ? "-" : text));
        return await embedCached(memex, found.model, allowed, { signal: job.signal });
      } catch (error) {
        if (!isProblem(error)) throw error;
        this.embedderFailed = true;
        return null;
      }
    };
    this.tools = { memex, job, embed, ranker: new SectionRanker(memex, embed), judges: new Judges(memex, embed) };
  }

  /** Null when the user has chosen none. A model that is missing or failing is a Problem, so that notes wait. */
  async chat(): Promise<Chat | null> {
    const [failure] = this.failures.slice(MOST_FAILURES - 1);
    if (failure) throw new Problem("model-down", failure.message, failure.cure);
    const found = await this.tools.memex.models.chat();
    if (found.state === "unavailable") throw new Problem("model-down", found.problem.message, found.problem.cure);
    return found.state === "ready" ? found.model : null;
  }

  async read(entry: InboxEntry, chat: Chat | null, setback: Setback | undefined): Promise<Verdict> {
    if (entry.private) throw new Error("A private entry must not be read.");
    const reading = new Reading(this.tools, entry, chat, setback);
    try {
      const verdict = await reading.verdict();
      if (reading.by) this.failures = [];
      return { ...verdict, by: reading.by, remarks: reading.remarks };
    } catch (error) {
      if (isProblem(error, "model-failed")) this.failures.push(error);
      throw error;
    }
  }
}
