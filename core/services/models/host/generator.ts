import type { LlamaContextSequence, LlamaGrammarEvaluationState, LlamaModel, Token } from "node-llama-cpp";
import { Problem } from "../../../base/problem.ts";
import type { ModelOperations, Weights } from "../protocol.ts";
import type { Turn } from "../../../base/model-types.ts";
import { batchTokens, contextPool } from "./contexts.ts";
import { PrefixCache } from "./prefix-cache.ts";
import { Prompter } from "./prompt.ts";
import { StoredPrefixes } from "./stored-prefixes.ts";
import { InvalidRequest, type Pause } from "./step.ts";
import type { ThreadGovernor } from "./thread-governor.ts";

// The template's closing tokens, after the last turn's text.
const TURN_END = 16;
// Handing over a whole vocabulary's probabilities takes as long as evaluating a token. An option outside these has next to none.
const TOP_PROBABILITIES = { probabilities: true, options: { temperature: 1, topK: 200, topP: 1 } };
const MIN_PROBABILITY = 1e-9;

/** A chat model. Decoding is greedy, with no repeat penalty. */
export class Generator {
  readonly model: LlamaModel;
  private readonly contextSize: number;
  private readonly prompter: Prompter;
  private readonly cache: PrefixCache;
  private readonly stored: StoredPrefixes | null;

  constructor(model: LlamaModel, { contextSize, fingerprint, promptsDir }: Weights, threads: ThreadGovernor) {
    this.stored = promptsDir ? new StoredPrefixes(promptsDir, fingerprint) : null;
    this.model = model;
    this.contextSize = contextSize;
    this.prompter = new Prompter(model);
    this.cache = new PrefixCache(contextPool(model, threads), contextSize);
  }

  async generate(
    input: ModelOperations["generate"]["input"],
    pause: Pause,
    onText: (piece: string) => void,
  ): Promise<ModelOperations["generate"]["output"]> {
    const { turns, maxTokens, grammar, copies, stream } = input;
    if (!(maxTokens >= 1)) throw new InvalidRequest("maxTokens must be at least 1.");
    const grammarEvaluationState = grammar === undefined ? undefined : await this.compile(grammar);
    return this.prompt(turns, maxTokens, pause, async (sequence, rest, promptTokens) => {
      const tokens: Token[] = [];
      let sent = "";
      let truncated = false;
      const send = (text: string): void => {
        if (text.length > sent.length && text.startsWith(sent)) onText(text.slice(sent.length));
        if (text.startsWith(sent)) sent = text;
      };
      // A token can end inside a character.
      const written = (): string => this.model.detokenize(tokens).replace(/\ufffd+$/, "");
      // A reply may take up the text in mid-sentence, where a word's token starts with its space.
      sequence.tokenPredictor?.updateInputTokens(copies ? this.model.tokenize(` ${copies}`) : []);
      for await (const token of sequence.evaluate(rest, { temperature: 0, grammarEvaluationState })) {
        truncated = tokens.length >= maxTokens;
        if (truncated) break;
        tokens.push(token);
        if (stream) send(written());
        await pause();
      }
      return { text: written(), truncated, promptTokens, generatedTokens: tokens.length };
    });
  }

  async weigh(
    { turns, options }: ModelOperations["weigh"]["input"],
    pause: Pause,
  ): Promise<ModelOperations["weigh"]["output"]> {
    if (new Set(options).size !== options.length) throw new InvalidRequest(`These must differ: ${options.join(", ")}.`);
    const spellings = options.map((option) => this.model.tokenize(option, false, "trimLeadingSpace"));
    const longest = Math.max(...spellings.map(({ length }) => length));
    return this.prompt(turns, longest, pause, async (sequence, rest, promptTokens) => {
      const probabilities = await this.probabilitiesOf(sequence, rest, spellings);
      const total = probabilities.reduce((sum, value) => sum + value, 0);
      return { shares: probabilities.map((value) => value / total), promptTokens };
    });
  }

  /** The probability of each spelling after `input`. Those that start alike are followed until they part. */
  private async probabilitiesOf(
    sequence: LlamaContextSequence,
    input: Token[],
    spellings: Token[][],
  ): Promise<number[]> {
    const steps = await sequence.controlledEvaluate(
      input.map((token, at) => (at < input.length - 1 ? token : [token, { generateNext: TOP_PROBABILITIES }])),
    );
    const next = steps.at(-1)?.next.probabilities;
    if (!next) throw new Error("it gave no probabilities");
    const ending = [...next].reduce(
      (sum, [token, probability]) => sum + (this.model.isEogToken(token) ? probability : 0),
      0,
    );
    const probabilities = spellings.map(
      ([first]) => (first === undefined ? ending : (next.get(first) ?? 0)) + MIN_PROBABILITY,
    );
    const start = sequence.nextTokenIndex;
    for (const first of new Set(spellings.flatMap((tokens) => tokens.slice(0, 1)))) {
      const alike = [...spellings.keys()].filter((at) => spellings[at]?.[0] === first);
      if (alike.length < 2) continue;
      const tails = alike.map((at) => spellings[at]?.slice(1) ?? []);
      const further = await this.probabilitiesOf(sequence, [first], tails);
      const total = further.reduce((sum, value) => sum + value, 0);
      for (const [place, at] of alike.entries())
        probabilities[at] = ((probabilities[at] ?? 0) * (further[place] ?? 0)) / total;
      await sequence.eraseContextTokenRanges([{ start, end: sequence.nextTokenIndex }]);
    }
    return probabilities;
  }

  private async compile(grammar: string): Promise<LlamaGrammarEvaluationState> {
    const { LlamaGrammarEvaluationState: State } = await import("node-llama-cpp");
    try {
      return new State({ model: this.model, grammar: await this.model.llama.createGrammar({ grammar }) });
    } catch {
      throw new InvalidRequest("The grammar is not valid GBNF.");
    }
  }

  /** Evaluates all but the prompt's last batch, which `finish` is given along with the count of new tokens. */
  private async prompt<T>(
    turns: readonly Turn[],
    replyTokens: number,
    pause: Pause,
    finish: (sequence: LlamaContextSequence, rest: Token[], evaluated: number) => Promise<T>,
  ): Promise<T> {
    const prompt = this.prompter.tokens(turns);
    // node-llama-cpp starts to drop the oldest tokens just before a context is full.
    const size = prompt.length + replyTokens + 2;
    if (size > this.contextSize) {
      const message = `The prompt and its reply need ${size} tokens, and the model reads ${this.contextSize}.`;
      throw new Problem("prompt-too-long", message, "Use a shorter text.");
    }
    const fixed = this.prompter.fixedLength(turns, prompt);
    const variable = this.model.tokenize(turns.findLast(({ role }) => role === "user")?.text ?? "").length + TURN_END;
    const lasting = fixed || Math.min(prompt.length / 2, Math.max(prompt.length - variable, 64));
    const batch = batchTokens(this.model);
    return this.cache.borrow(prompt, lasting, size, async (sequence) => {
      const evaluateTo = async (end: number): Promise<void> => {
        for (let at = sequence.nextTokenIndex; at < end; at += batch) {
          await sequence.evaluateWithoutGeneratingNewTokens(prompt.slice(at, Math.min(at + batch, end)));
          await pause();
        }
      };
      await pause();
      const prefix = prompt.slice(0, fixed);
      if (sequence.nextTokenIndex < fixed) await this.stored?.load(sequence, prefix);
      const evaluated = prompt.length - sequence.nextTokenIndex;
      if (sequence.nextTokenIndex < fixed) {
        await evaluateTo(fixed);
        await this.stored?.save(sequence, prefix);
      }
      await evaluateTo(prompt.length - 1 - ((prompt.length - 1 - sequence.nextTokenIndex) % batch));
      return finish(sequence, prompt.slice(sequence.nextTokenIndex), evaluated);
    });
  }
}
