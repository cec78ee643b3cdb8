import type { LlamaModel, Token } from "node-llama-cpp";
import type { Turn } from "../../../base/model-types.ts";

interface Template {
  render(variables: object): string;
}

// llama.cpp's own Jinja engine, which publishers test their templates against. node-llama-cpp binds it without
// exporting it, and its JavaScript engine fails on some of them.
interface Bound {
  readonly _bindings: { readonly AddonJinjaRenderer: new (source: string) => Template };
}

// What llama.cpp itself assumes of a model that brings no template.
const CHATML =
  "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}<|im_start|>assistant\n";

// A template that knows this flag otherwise opens the system turn with today's date, which no cached prefix would
// outlast, and never closes that turn.
const PLAIN_SYSTEM = "/system_override";

/** Turns a conversation into tokens by the model's own chat template. */
export class Prompter {
  private readonly model: LlamaModel;
  private readonly template: Template;
  private readonly systemFlag: string;

  constructor(model: LlamaModel) {
    this.model = model;
    const { AddonJinjaRenderer } = (model.llama as unknown as Bound)._bindings;
    const source = model.fileInfo.metadata.tokenizer.chat_template ?? CHATML;
    this.template = new AddonJinjaRenderer(source);
    this.systemFlag = source.includes(PLAIN_SYSTEM) ? PLAIN_SYSTEM : "";
  }

  /** A last turn by the assistant is the start of the reply. */
  tokens(turns: readonly Turn[]): Token[] {
    const safe = turns.map(({ role, text }) => ({ role, text: this.defuse(text) }));
    const start = safe.at(-1)?.role === "assistant" ? (safe.pop()?.text ?? "") : "";
    // Some templates open a thought whatever they are told.
    const tokens = this.model.tokenize(
      this.render(safe).replace(/<think>\s*$/, "<think>\n\n</think>\n\n") + start,
      true,
    );
    const { bos, shouldPrependBosToken } = this.model.tokens;
    return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
  }

  /** How many of a prompt's tokens come from its leading fixed turns. */
  fixedLength(turns: readonly Turn[], prompt: readonly Token[]): number {
    const count = turns.findIndex(({ fixed }) => !fixed);
    if (count < 1) return 0;
    // Two prompts part ways where their first free turn's text begins.
    const parting = (text: string): number =>
      this.tokens([...turns.slice(0, count), { role: "user", text }]).findIndex((token, at) => token !== prompt[at]);
    return Math.max(0, Math.min(parting("a"), parting("1")));
  }

  private render(turns: readonly Turn[]): string {
    const [first, second, ...rest] = turns;
    const system = first?.role === "system" && second ? first.text : null;
    try {
      const text = this.template.render({
        messages: turns.map(({ role, text }) => ({ role, content: role === "system" ? text + this.systemFlag : text })),
        add_generation_prompt: true,
        enable_thinking: false,
        bos_token: this.model.tokens.bosString ?? "",
        eos_token: this.model.tokens.eosString ?? "",
      });
      if (system === null || text.includes(system.trim())) return text;
    } catch (error) {
      if (system === null) throw error;
    }
    // The template refuses or drops a system turn, so its text leads the first question.
    return this.render([{ role: "user", text: `${system}\n\n${second?.text}` }, ...rest]);
  }

  /** Puts U+200B inside anything that would read as a special token, so that a note cannot end its own turn. */
  private defuse(text: string): string {
    let safe = text;
    for (const token of new Set(this.model.tokenize(text, true))) {
      const { control, userDefined, unknown } = this.model.getTokenAttributes(token);
      if (!control && !userDefined && !unknown) continue;
      const mark = this.model.detokenize([token], true).trim();
      if (/^[<[].+/.test(mark) || (control && mark.length > 1))
        safe = safe.split(mark).join(`${mark[0]}\u200b${mark.slice(1)}`);
    }
    return safe;
  }
}
