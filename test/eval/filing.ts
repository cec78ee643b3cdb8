// For each author, fills a section a topic with the seed notes, then files the others in turn.
import { join } from "node:path";
import { escapeBody, escapeInline } from "../../core/formats/org/defuse.ts";
import { readRows } from "../support/judged-notes.ts";
import { Sandbox } from "../support/sandbox.ts";
import { recordedModels } from "./recorded.ts";
import { sampled } from "./sample.ts";
import { share } from "./share.ts";

interface Row {
  author: string;
  title: string;
  text: string;
  topic: string;
  role: "seed" | "test";
}

export async function evaluate(dir: string, env: Record<string, string | undefined>): Promise<void> {
  const rows = readRows<Row>(join(dir, "filing-til/filing.jsonl"));
  for (const author of new Set(rows.map((row) => row.author))) {
    const own = (role: string) => rows.filter((row) => row.author === author && row.role === role);
    const topics = [...new Set(own("seed").map(({ topic }) => topic))];
    const seeds = (topic: string) =>
      own("seed")
        .filter((row) => row.topic === topic)
        .map(({ title, text }) => `** ${escapeInline(title)}\n\n${escapeBody(text)}\n\n`);
    const files = { "notes/notes.org": topics.map((topic) => `* ${topic}\n${seeds(topic).join("")}`).join("") };
    const sandbox = await Sandbox.create({
      env: { ...env, MEMEX_SYNC: "off", MEMEX_FETCH: "off" },
      files,
      openModels: recordedModels(),
    });
    try {
      const right: boolean[] = [];
      for (const { title, text, topic } of sampled(own("test"))) {
        // Each note meets the seeds alone, so that the order of the rows does not matter.
        sandbox.write("notes/notes.org", files["notes/notes.org"]);
        const { filed } = await sandbox.run("note", { text: `${title}\n\n${text}` });
        right.push(filed[0]?.section === topic);
        if (process.env.EVAL_SHOW && !right.at(-1)) console.log(`${title} {${topic}} ${filed[0]?.section}`);
      }
      console.log(`${author}: right section ${share(right)}`);
    } finally {
      await sandbox.remove();
    }
  }
}
