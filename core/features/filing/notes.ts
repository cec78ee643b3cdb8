// Reads a public note and says where it goes. The tiers share these steps, and differ in how much the chat model's
// word counts.
import type { Job } from "../../base/job.ts";
import type { Chat } from "../../base/model-types.ts";
import { isProblem, Problem } from "../../base/problem.ts";
import { withSources } from "../../base/prompt-sources.ts";
import { formatLink } from "../../formats/org/links.ts";
import { REVIEW_ADVICE } from "../../formats/splices/review.ts";
import { hasNoAccents, languageOf, restoreAccents } from "../../formats/text/accents.ts";
import { hasCredential, keepsCredentials } from "../../formats/text/credentials.ts";
import type { Embed } from "../../formats/text/vectors.ts";
import { holdsCredential } from "../../notes/credentials.ts";
import { factKey, type NewFact, readFacts } from "../../notes/facts.ts";
import type { Public } from "../../notes/guarded.ts";
import { type InboxEntry, isStructured } from "../../notes/inbox.ts";
import { UNSORTED } from "../../notes/knowledge.ts";
import type { Memex } from "../../notes/memex.ts";
import { createScorer, type Scorer } from "../../services/judge/classifier.ts";
import { evidenceFor, isTrusted } from "../../services/judge/odds.ts";
import { embedCached } from "../../services/search/vector-cache.ts";
import { FilingModel } from "./filing-model.ts";
import type { RetryState } from "./backoff.ts";
import { Corrections } from "./corrections.ts";
import { type Article, keyPoints } from "./key-points.ts";
import { fetchPages, headingOf, linksIn, withoutBareLinks } from "./links.ts";
import { listAddition } from "./lists.ts";
import { mayHaveKeyword } from "./own-keywords.ts";
import { chooseSection, type Placement } from "./placement.ts";
import { placeByReplacedFact } from "./replaced-fact.ts";
import { earlierFacts } from "./duplicates.ts";
import { rewrite } from "./rewrite.ts";
import { SectionRanker } from "./sections.ts";
import { asArticle, asOutline, MAX_NOTE_LENGTH, whyUnusable } from "./shape.ts";
import { spokenLine } from "./spoken.ts";
import { isExplicitTask, isTask } from "./to-dos.ts";
import { trimChatter } from "./trim.ts";
import type { PlacedFact, FilingDecision } from "./decision.ts";

const MAX_TASK_LENGTH = 300;
/** After this many failures in a row the fault is the model's, not an entry's, and the rest wait without a try. */
const MAX_FAILURES = 3;
const MAX_MALFORMED = 3;
const CREDENTIAL_REMARK = "It looks like it holds a password or key, so no remote model or MCP client gets it.";

/** What lasts for one run of filing. */
interface Tools {
  readonly memex: Memex;
  readonly job: Job;
  readonly embed: Embed;
  readonly ranker: SectionRanker;
  readonly corrections: Corrections;
  readonly toDos: Scorer;
  readonly asides: Scorer;
}

/** The reading of one note. */
class Reading {
  readonly remarks: string[] = [];
  /** Null when the user has chosen no model. */
  readonly filingModel: FilingModel | null;
  private readonly tools: Tools;
  private readonly entry: Public<InboxEntry>;
  private readonly retry: RetryState | undefined;
  private readonly credential: boolean;

  constructor(tools: Tools, entry: Public<InboxEntry>, chat: Chat | null, retry: RetryState | undefined) {
    this.tools = tools;
    this.entry = entry;
    this.credential = holdsCredential(entry.doc) || hasCredential(entry.text);
    const source = { file: tools.memex.settings.layout.inbox, line: 1, id: entry.id, credential: this.credential };
    this.filingModel = chat && new FilingModel(withSources(chat, "filing", [source]), tools.job.signal);
    this.retry = retry;
  }

  async verdict(): Promise<FilingDecision> {
    const { entry, filingModel } = this;
    const { text } = entry;
    if (this.credential) this.remarks.push(CREDENTIAL_REMARK);
    const spoken = this.credential ? null : spokenLine(entry);
    if (spoken) return (await listAddition(this.tools.memex, spoken)) ?? this.asTaskOrWhole(spoken);
    if (isStructured(entry) || mayHaveKeyword(this.tools.memex, entry)) return this.whole();
    // A capture template adds a link to where the user was.
    if (/^.{1,300}(?:\n\s*\[\[.*\]\])+$/.test(text) && isExplicitTask(text)) return this.asTask();
    if (this.credential) return this.withCredential();
    const addition = await listAddition(this.tools.memex, text);
    if (addition) return addition;
    const unusable = whyUnusable(text);
    if (unusable) return { to: "review", reason: `${unusable} ${REVIEW_ADVICE.unusable.text}` };
    const own = withoutBareLinks(text);
    const unlinked = own.replaceAll(/https?:\/\/\S+/gi, "");
    if (unlinked.length > MAX_NOTE_LENGTH) {
      const article = filingModel && asArticle(text);
      if (!article) return this.whole();
      const heading = article.url ? formatLink(article.url, article.title) : article.title;
      return { to: "facts", facts: [await this.summarise(heading, article)] };
    }
    const urls = linksIn(text);
    const earlier = urls.length === 0 && filingModel?.mayTrim ? earlierFacts(this.tools.memex, entry) : [];
    if (earlier.length > 0)
      return { to: "facts", facts: earlier.map((fact) => ({ text: fact.text, section: UNSORTED })) };
    const usable = own !== "" && (urls.length === 0 || whyUnusable(unlinked) === null);
    const verdict = usable ? await this.ownWords(own) : null;
    if (verdict && verdict.to !== "facts") return verdict;
    return { to: "facts", facts: await this.withPages(verdict?.facts ?? [], urls) };
  }

  private async whole(): Promise<FilingDecision> {
    const { doc, text } = this.entry;
    const titles = doc.headlines.slice(1, 50).map(({ title }) => title);
    return { to: "section", section: await this.sectionFor([text, ...titles].join("\n")) };
  }

  /** A voice note keeps its recording, so it is not made into facts. It may still be a to-do. */
  private async asTaskOrWhole(words: string): Promise<FilingDecision> {
    const { filingModel, tools } = this;
    if (isExplicitTask(words)) return this.asTask();
    if (!filingModel || words.length > MAX_TASK_LENGTH) return this.whole();
    const trimmed = await trimChatter(words, await languageOf(words), tools.asides);
    return (await isTask(trimmed, { ...tools, filingModel })) ? this.asTask() : this.whole();
  }

  /**
   * Splitting or rewording could alter a credential, or part it from the words that give it away, so the note is filed
   * as typed unless it stays one fact that does neither. No link is fetched.
   */
  private async withCredential(): Promise<FilingDecision> {
    const { text } = this.entry;
    if (text.length <= MAX_TASK_LENGTH && !asOutline(text) && isExplicitTask(text)) return this.asTask();
    if (text.includes("\n") || text.length > MAX_NOTE_LENGTH) return this.whole();
    if (this.filingModel && !this.tools.memex.settings.remote) {
      const tidied = await this.ownWords(text);
      if (tidied.to !== "facts") return tidied;
      const [fact, ...more] = tidied.facts;
      if (fact && more.length === 0 && keepsCredentials(text, fact.text)) return tidied;
    }
    return { to: "facts", facts: [await this.place(text)] };
  }

  /** Its words stay as typed. Its dates count from when it was captured. */
  private async asTask(): Promise<FilingDecision> {
    const { readDates } = await import("../../notes/captures/dates.ts");
    const { deadline, scheduled, recurrence, unread } = readDates(
      this.entry.text.normalize("NFC"),
      this.entry.created,
      [],
      false,
    );
    const planning = [deadline && `DEADLINE: ${deadline}`, scheduled && `SCHEDULED: ${scheduled}`]
      .filter(Boolean)
      .join(" ");
    if (deadline) this.remarks.push(`Due ${deadline.slice(1, -1)}.`);
    if (scheduled) this.remarks.push(`Scheduled for ${scheduled.slice(1, -1)}.`);
    if (recurrence) this.remarks.push(`Repeats ${recurrence.words}.`);
    this.remarks.push(...unread.map(({ words, why }) => `“${words}” gave no date: it ${why}.`));
    return {
      to: "tasks",
      project: null,
      isNew: true,
      ...(!this.entry.headline.planning && { planning, recurrence: recurrence?.stamp }),
    };
  }

  private async sectionFor(text: string): Promise<string> {
    return (await this.placementOf(text)).section;
  }

  private placementOf(text: string, around: { context?: string; asked?: string } = {}): Promise<Placement> {
    return chooseSection(
      { text, tags: this.entry.headline.tags, ...around },
      { ...this.tools, filingModel: this.filingModel },
    );
  }

  private async ownWords(typed: string): Promise<FilingDecision> {
    const { filingModel, tools } = this;
    const outline = asOutline(typed);
    const mayBeTask = !outline && typed.length <= MAX_TASK_LENGTH;
    if (mayBeTask && isExplicitTask(typed)) return this.asTask();
    if (outline || !filingModel) {
      const fact: NewFact = (filingModel && outline) ?? { text: typed };
      return {
        to: "facts",
        facts: [outline ? { ...fact, ...(await this.placementOf(typed)) } : await this.place(typed)],
      };
    }
    const language = await languageOf(typed);
    const trimmed = await trimChatter(await this.spell(typed, language), language, tools.asides);
    if (mayBeTask && (await isTask(trimmed, { ...tools, filingModel }))) return this.asTask();
    const rewritten =
      filingModel.mayTrim && !trimmed.clean ? await rewrite(trimmed, filingModel, tools.memex.privacy) : undefined;
    if (rewritten === null) this.remarks.push("Your own words were filed, as the rewrite did not pass the checks.");
    const texts = rewritten ?? trimmed.facts;
    const around = texts.length > 1 ? { context: typed } : { asked: trimmed.asked };
    const facts: PlacedFact[] = [];
    for (const text of texts) facts.push(await this.place(text, around));
    return { to: "facts", facts };
  }

  /** In the place of the fact that it replaces or repeats, or else in its section. */
  private async place(text: string, around: { context?: string; asked?: string } = {}): Promise<PlacedFact> {
    const { filingModel, entry, tools } = this;
    const fact = await placeByReplacedFact(tools.memex, text, entry, (source) => ({
      embed: tools.embed,
      weigh: async (turns, options) => {
        if (!filingModel || !isTrusted(filingModel.chat, "change")) return null;
        const answer = await filingModel.weigh(turns, options, [source()]);
        return (
          answer && { evidence: evidenceFor(filingModel.chat, "change", answer), repeats: answer.shares.at(-1) ?? 0 }
        );
      },
    }));
    if (fact?.section) return { ...fact, section: fact.section };
    const { section, doubts } = await this.placementOf(text, around);
    return { text, section, ...((doubts ?? fact?.doubts) && { doubts: { ...doubts, ...fact?.doubts } }) };
  }

  private async spell(text: string, language: string | null): Promise<string> {
    const { vault, settings } = this.tools.memex;
    const byHand = (): string => {
      const facts = readFacts(vault.org(settings.layout.knowledge).doc).filter(({ source }) => source === null);
      return facts.map((fact) => fact.text).join("\n");
    };
    return hasNoAccents(this.entry.text) ? restoreAccents(text, language, byHand) : text;
  }

  private async summarise(heading: string, article: Article, comment = ""): Promise<PlacedFact> {
    const { memex, job, embed } = this.tools;
    const { filingModel, retry } = this;
    // A model that keeps giving nonsense for this note is not asked again.
    const hopeless = retry?.code === "model-output" && retry.tries >= MAX_MALFORMED;
    const writer = filingModel?.capable && !hopeless ? filingModel : null;
    const points = await keyPoints(article, {
      embed,
      isPrivate: (text) => memex.privacy.hasPrivateTag(text),
      // No script takes more than about a token a character, and half the context is left for the rest.
      writer: writer && { ask: (request, shape) => writer.json(request, shape), room: Math.min(6000, writer.room / 2) },
      progress: (done, total) => job.progress({ label: "Reading an article", done, total, unit: "items" }),
    });
    return {
      text: heading,
      points,
      section: await this.sectionFor([article.title, comment, ...points].filter(Boolean).join("\n")),
    };
  }

  /** Adds a fact for each link. One that could not be read goes with the rest of its note. */
  private async withPages(own: readonly PlacedFact[], urls: readonly string[]): Promise<PlacedFact[]> {
    const { memex, job } = this.tools;
    if (urls.length === 0) return [...own];
    const known = new Set(
      readFacts(memex.vault.org(memex.settings.layout.knowledge).doc).map(({ text }) => factKey(text)),
    );
    const isKnown = (url: string): boolean => known.has(factKey(formatLink(url, "title")));
    const facts: PlacedFact[] = [
      ...own,
      ...urls.filter(isKnown).map((url) => ({ text: formatLink(url, "title"), section: UNSORTED })),
    ];
    const fresh = urls.filter((url) => !isKnown(url));
    const comment = own.map(({ text }) => text).join(" ");
    const titles: string[] = [];
    for (const page of await fetchPages(memex, fresh, job.signal, this.retry)) {
      const { url, fetched, remark } = page;
      if (remark) this.remarks.push(remark);
      const text = headingOf(memex, page);
      const title = fetched?.title && !memex.privacy.hasPrivateTag(fetched.title) ? fetched.title : "";
      titles.push(title);
      if (fetched?.state === "article") facts.push(await this.summarise(text, { title, text: fetched.text }, comment));
      else if (fetched || !own.some((fact) => [fact.text, ...(fact.points ?? [])].join(" ").includes(url))) {
        facts.push({ text, section: own[0]?.section ?? (await this.sectionFor(title)) });
      }
    }
    // A comment says little without what it is on, so it goes where that does. One that is only the title adds nothing.
    const section = facts.slice(own.length).find(({ points }) => points)?.section;
    const isTitle = (fact: PlacedFact): boolean => titles.some((title) => factKey(title) === factKey(fact.text));
    return facts.flatMap((fact) =>
      !own.includes(fact) || !section || fact.replaces ? fact : isTitle(fact) ? [] : { ...fact, section },
    );
  }
}

/** Lasts for one run of filing, so that what it learns of the knowledge document and the models serves every note. */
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
        const allowed = texts.map((text) => (memex.privacy.hasPrivateTag(text) ? "-" : text));
        return await embedCached(memex, found.model, allowed, { signal: job.signal });
      } catch (error) {
        if (!isProblem(error)) throw error;
        this.embedderFailed = true;
        return null;
      }
    };
    const corrections = new Corrections(memex, embed);
    const [toDos, asides] = [createScorer(memex, "todos", embed), createScorer(memex, "asides", embed)];
    this.tools = {
      memex,
      job,
      embed,
      corrections,
      toDos,
      asides,
      ranker: new SectionRanker(memex, embed, corrections),
    };
  }

  /** Null when the user has chosen none. A model that is missing or failing is a Problem, so that notes wait. */
  async chat(): Promise<Chat | null> {
    const [failure] = this.failures.slice(MAX_FAILURES - 1);
    if (failure) throw new Problem("model-down", failure.message, failure.cure);
    const found = await this.tools.memex.models.chat();
    if (found.state === "unavailable") throw found.problem;
    return found.state === "ready" ? found.model : null;
  }

  async read(entry: Public<InboxEntry>, chat: Chat | null, retry: RetryState | undefined): Promise<FilingDecision> {
    const reading = new Reading(this.tools, entry, chat, retry);
    try {
      const verdict = await reading.verdict();
      const by = reading.filingModel?.by;
      if (by) this.failures = [];
      return { ...verdict, by, remarks: reading.remarks };
    } catch (error) {
      if (isProblem(error, "model-failed")) this.failures.push(error);
      throw error;
    }
  }
}
