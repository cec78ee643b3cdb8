// The baseline: a plain node-llama-cpp chat session that does a whole job in one prompt, and is believed.
import { getLlama, LlamaChatSession, resolveChatWrapper } from "node-llama-cpp";
import { modelFile } from "../../core/services/models/installed.ts";

export interface PlainFiling {
  kind: "fact" | "task" | "unusable";
  facts: string[];
  section: string;
}

export interface PlainNote {
  title: string;
  statement: string;
  quote: string;
  /** The title of a note that it repeats, or else empty. */
  repeats: string;
}

const TEXT = { type: "string", maxLength: 400 } as const;

export async function openPlain(env: Record<string, string | undefined>) {
  const llama = await getLlama({ build: "never", gpu: false });
  llama.maxThreads = Number(env.MEMEX_THREADS ?? llama.cpuMathCores);
  const { path } = modelFile("chat", env.MEMEX_MODEL ?? "", env.MEMEX_MODELS_DIR ?? "");
  const model = await llama.loadModel({ modelPath: path });
  const contextSequence = (await model.createContext({ contextSize: 4096 })).getSequence();
  const chatWrapper = resolveChatWrapper(model, {
    customWrapperSettings: { jinjaTemplate: { additionalRenderParameters: { enable_thinking: false } } },
  });
  const session = new LlamaChatSession({ contextSequence, chatWrapper });

  /** The session keeps the evaluation of the instructions from one call to the next. Null if the reply is cut short. */
  async function ask(instructions: string, text: string, schema: any) {
    session.setChatHistory([{ type: "system", text: instructions }]);
    const grammar = await llama.createGrammarForJsonSchema(schema);
    const reply = await session.prompt(text, { grammar, maxTokens: 400, repeatPenalty: false });
    try {
      return JSON.parse(reply);
    } catch {
      return null;
    }
  }

  return {
    file: (sections: readonly string[], note: string): Promise<PlainFiling | null> =>
      ask(
        `File the user's note. Reply with JSON: "kind" (fact, task or unusable), "facts" (the note's own point as whole \
sentences with the chatter gone, in its own language) and "section" (one of ${sections.join(", ")}, or New).`,
        note,
        {
          type: "object",
          properties: {
            kind: { enum: ["fact", "task", "unusable"] },
            facts: { type: "array", items: TEXT, maxItems: 3 },
            section: { enum: [...sections, "New"] },
          },
        },
      ),
    distill: async (titles: readonly string[], entry: string): Promise<PlainNote[]> => {
      const note = { type: "object", properties: { title: TEXT, statement: TEXT, quote: TEXT, repeats: TEXT } };
      const answer = await ask(
        `Read the user's journal entry and write a note for each lasting idea in it: a lesson, a rule or a finding. \
Most entries have none. Reply with JSON: "notes", each with a "title", a "statement" that stands alone, the exact \
"quote" that states it, and "repeats" (the title of an existing note with the same idea, or else empty). Existing \
notes:${titles.map((title) => `\n- ${title}`).join("")}`,
        entry,
        { type: "object", properties: { notes: { type: "array", items: note, maxItems: 3 } } },
      );
      return answer?.notes ?? [];
    },
    answer: async (logs: string, question: string): Promise<string> => {
      const reply = await ask(
        `Answer the user's question from their logs. Reply with JSON: "answer", which is empty if the logs do not say.`,
        `${logs}\n\nQuestion: ${question}`,
        { type: "object", properties: { answer: TEXT } },
      );
      return reply?.answer ?? "";
    },
    close: () => model.dispose(),
  };
}
