// The capable tier: the chat model writes an answer and names its sentences by number, so that no quote can be made up.
import * as z from "zod";
import { type AskedNote, askSchema, askTurns } from "../../../models/prompts/ask.ts";
import type { Job } from "../../base/job.ts";
import type { Chat, PromptSource } from "../../base/model-types.ts";
import { isProblem } from "../../base/problem.ts";
import { keepsNumbers } from "../../formats/text/details.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { dot } from "../../formats/text/vectors.ts";
import { oneLine } from "../../notes/entry.ts";
import type { Memex } from "../../notes/memex.ts";
import { type Answer, cite, type Judged } from "./answer.ts";
import { isForeign } from "./judge.ts";
import type { Question } from "./question.ts";
import { creditsAnother } from "./speakers.ts";
import { claimsOf, dropsNegation, groundsOf, isGrounded } from "./support.ts";

/** The prompt is what takes the time on a CPU, so only the likeliest sentences and their neighbours are shown. */
const SHOWN = { likeliest: 8, characters: 1800 };
const ANSWER_TOKENS = 220;
/** How close in meaning an answer must be to citations in another language. */
const TRANSLATED = 0.45;

const replyShape = z.object({ evidence: z.array(z.number().int()).max(8), answer: z.string() });
type Draft = z.output<typeof replyShape>;

function chooseShown(judged: readonly Judged[], characters: number): Judged[] {
  // A replaced fact leads only when the question is about a time at which it held.
  const likeliest = judged.filter(({ evidence }, at) => at === 0 || !evidence.hit.replaced).slice(0, SHOWN.likeliest);
  const beside = (one: Judged, other: Judged): boolean =>
    one.evidence === other.evidence && Math.abs(one.sentence.place - other.sentence.place) === 1;
  const wanted = new Set([
    ...likeliest,
    ...judged.filter((one) => likeliest.slice(0, 3).some((other) => beside(one, other))),
  ]);
  let room = characters;
  const shown = [...wanted].filter(({ sentence }, at) => (room -= sentence.text.length + 20) > 0 || at === 0);
  const entries = [...new Set(shown.map(({ evidence }) => evidence))];
  return shown.sort(
    (a, b) => entries.indexOf(a.evidence) - entries.indexOf(b.evidence) || a.sentence.place - b.sentence.place,
  );
}

function notesOf(shown: readonly Judged[]): AskedNote[] {
  return [...new Set(shown.map(({ evidence }) => evidence))].map((entry) => {
    const { kind, path, title, date, todo } = entry.hit;
    // An untitled entry goes by its file's name, which is no text of the note and stays out of the prompt.
    const titles = [...path.slice(-2), ...(kind === "fact" || !entry.heading ? [] : [title])].map((part) =>
      part.slice(0, 80),
    );
    const about = [todo && `task, ${todo}`, (kind === "journal" || kind === "fact") && date].filter(Boolean).join(", ");
    return {
      title: `${titles.join(" / ") || "untitled"}${about ? ` (${about})` : ""}`,
      sentences: shown.flatMap(({ evidence, sentence }, at) =>
        evidence === entry ? [{ number: at + 1, text: sentence.text }] : [],
      ),
    };
  });
}

function parse(text: string): Draft | null {
  try {
    return replyShape.parse(JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)));
  } catch {
    return null;
  }
}

/** Null if a number names no sentence. */
function citedBy(draft: Draft, shown: readonly Judged[]): Judged[] | null {
  const cited = [...new Set(draft.evidence)].map((number) => shown[number - 1]);
  return cited.every((one) => one !== undefined) ? cited : null;
}

async function isSupported(
  memex: Memex,
  question: Question,
  cited: readonly Judged[],
  answer: string,
  job: Job,
): Promise<boolean> {
  const language = detectLanguage(answer);
  if (answer === "" || memex.privacy.hasPrivateTag(answer)) return false;
  if (language && question.language && language !== question.language) return false;
  const grounds = groundsOf(question, cited);
  if (isGrounded(question, grounds, answer)) return !dropsNegation(cited, answer);

  // A translation shares few words with its source, so there only numbers and meaning can be compared.
  const foreign = cited.some(({ evidence }) => isForeign(question, evidence));
  const embedder = await memex.models.embedder();
  if (!foreign || embedder.state !== "ready" || !keepsNumbers(grounds, answer)) return false;
  const quoted = cited.map(({ sentence }) => sentence.text).join(" ");
  const [said, source] = await embedder.model.embed([answer, quoted], { signal: job.signal, urgent: true });
  return dot(said!, source!) >= TRANSLATED;
}

export function sourcesOf(judged: readonly Judged[]): PromptSource[] {
  const entries = [...new Set(judged.map(({ evidence }) => evidence))];
  return entries.map(({ hit: { file, line, id }, credential }) => ({ file, line, id, credential }));
}

/** `abstained` is the model's own "not covered". `refused` is a reply that is malformed, or that its citations do not support. */
type Written = Answer | "abstained" | "refused";

/** A remote model is asked without the entries that hold a credential, unless the likeliest answer is in one of them. */
export async function writeAnswer(
  memex: Memex,
  chat: Chat,
  question: Question,
  judged: readonly Judged[],
  job: Job,
): Promise<Written> {
  try {
    return await writeFrom(memex, chat, question, judged, job);
  } catch (error) {
    const rest = judged.filter(({ evidence }) => !evidence.credential);
    if (!isProblem(error, "credential") || rest[0] !== judged[0] || rest.length === judged.length) throw error;
    return writeFrom(memex, chat, question, rest, job);
  }
}

async function writeFrom(
  memex: Memex,
  chat: Chat,
  question: Question,
  judged: readonly Judged[],
  job: Job,
): Promise<Written> {
  // Two characters a token is safe in most scripts, and the instructions take some 400 tokens.
  const shown = chooseShown(
    judged,
    Math.min(SHOWN.characters, (chat.contextSize - ANSWER_TOKENS - 400) * 2 - question.text.length),
  );
  let [written, streamed] = ["", ""];
  const onText = (piece: string): void => {
    written += piece;
    // Whole words are shown as they come, but only while the answer so far is supported.
    const draft = parse(`${written.slice(0, Math.max(0, written.lastIndexOf(" ")))}"}`);
    const cited = draft && citedBy(draft, shown);
    const start = oneLine(draft?.answer ?? "");
    if (!cited?.length || start.length <= streamed.length || creditsAnother(question, judged, cited)) return;
    if (!isGrounded(question, groundsOf(question, cited), start)) return;
    job.stream(start.slice(streamed.length));
    streamed = start;
  };
  const reply = await chat.generate({
    turns: askTurns(notesOf(shown), question.text),
    schema: askSchema(shown.length),
    maxTokens: ANSWER_TOKENS,
    onText,
    signal: job.signal,
    urgent: true,
    about: { purpose: "ask", sources: sourcesOf(shown) },
  });
  const draft = reply.truncated ? null : parse(reply.text);
  const cited = draft && citedBy(draft, shown);
  if (!draft || !cited) return "refused";
  const answer = oneLine(draft.answer);
  if (cited.length === 0) {
    // A model that answers from the best sentence but cites nothing has not abstained.
    const uncited = answer !== "" && isGrounded(question, groundsOf(question, judged.slice(0, 1)), answer);
    return uncited ? "refused" : "abstained";
  }
  if (creditsAnother(question, judged, cited)) return "abstained";
  if (!(await isSupported(memex, question, cited, answer, job))) return "refused";
  if (answer.startsWith(streamed)) job.stream(answer.slice(streamed.length));
  const citations = cited.map(({ evidence, sentence }) => cite(evidence, sentence));
  return { covered: true, answer, citations, claims: claimsOf(answer, cited), kind: "written", by: reply.by };
}
