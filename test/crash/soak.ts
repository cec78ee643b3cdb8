import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { packageFile } from "../../core/base/package-files.ts";
import { SAME_IDEA_OPTIONS } from "../../models/prompts/questions.ts";
import { type PageServer, servePages } from "../support/pages.ts";
import { seededRandom } from "../support/random.ts";
import { type CliResult, Sandbox } from "../support/sandbox.ts";

/** Made-up words, so that no text is taken for a repeat of another. */
function marker(serial: number): string {
  return `zq${serial.toString(26).replaceAll(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)))}qz`;
}

/** Stands in for a chat model, so that the mishaps fall among the writes: it takes the sentence after each title. */
function serveModel(): Promise<PageServer> {
  const answer = (body: any): object | string => {
    const options = /exactly one of: (.*)$/.exec(body.messages.at(-1).content)?.[1]?.split(", ");
    if (options)
      return options.at(options.join() === SAME_IDEA_OPTIONS.map((word) => word.trim()).join() ? -1 : 0) ?? "";
    const statement: string = body.messages.at(-1).content.split("Passage: ")[1];
    return { statement, title: statement.split(" ").slice(0, 5).join(" ") };
  };
  return servePages({
    "/v1/chat/completions": (request, response) =>
      void json(request).then(
        (body) => {
          const reply = answer(body);
          const content = typeof reply === "string" ? reply : JSON.stringify(reply);
          response.end(JSON.stringify({ choices: [{ message: { content } }] }));
        },
        () => response.destroy(),
      ),
  });
}

export type Mishap = "kill" | "full disk";

class Soak {
  readonly strikes: Record<string, number> = {};
  /** For each marker: the files that must end up holding it, and whether it may also be absent. */
  private readonly expected = new Map<string, { home: RegExp; optional: boolean }>();
  private readonly box: Sandbox;
  private readonly mishap: Mishap;
  private readonly random: () => number;
  private readonly withModel: Record<string, string>;
  private readonly steps: Record<string, number> = {};

  constructor(box: Sandbox, mishap: Mishap, seed: number, model: PageServer) {
    this.mishap = mishap;
    this.box = box;
    this.random = seededRandom(seed);
    this.withModel = { MEMEX_REMOTE_URL: model.url("/v1"), MEMEX_MODEL_TIER: "capable" };
  }

  /** Runs a command that fails at a random step. The range of steps adapts, so that most runs fail, early or late. */
  private async doomed(args: string[], env: Record<string, string> = {}): Promise<CliResult> {
    const [name = ""] = args;
    const range = this.steps[name] ?? 60;
    const step = 1 + Math.floor(this.random() * range);
    const NODE_OPTIONS = `--require "${packageFile("test/crash/fail-at-step.cjs")}"`;
    const result = await this.box.cli(args, {
      env: { ...env, NODE_OPTIONS, FAIL_AT_STEP: `${step}`, FAIL_WITH: this.mishap },
    });
    const struck = result.code === null || result.stderr.includes("The disk filled up.");
    const said = `memex ${args.join(" ")}, step ${step}: ${result.stdout}${result.stderr}`;
    this.steps[name] = struck ? range * 1.05 : Math.max(20, range * 0.75);
    if (struck) this.strikes[name] = (this.strikes[name] ?? 0) + 1;
    else assert.equal(result.code, 0, said);
    if (result.code === 1) assert.match(result.stdout + result.stderr, /the disk is full\. Free some space/, said);
    return result;
  }

  private async sound(args: string[], env: Record<string, string> = {}): Promise<CliResult> {
    const result = await this.box.cli(args, { env });
    assert.equal(
      result.code,
      0,
      `memex ${args.join(" ")} failed after a ${this.mishap}: ${result.stdout}${result.stderr}`,
    );
    return result;
  }

  private expect(home: RegExp, optional = false): string {
    const word = marker(this.expected.size);
    this.expected.set(word, { home, optional });
    return word;
  }

  private async capture(doomed: boolean): Promise<void> {
    const kinds = [
      { flags: [], home: /^notes\/notes\.org$/ },
      { flags: ["--task"], home: /^gtd\.org$/ },
      // Private, so that distill leaves it in the log alone.
      { flags: ["--journal", "@personal"], home: /^daily\// },
    ];
    const { flags, home } = kinds[Math.floor(this.random() * kinds.length)] ?? { flags: [], home: /^$/ };
    const word = this.expect(home, true);
    const args = ["capture", ...flags, word];
    const { code } = await (doomed ? this.doomed(args) : this.sound(args));
    this.expected.set(word, { home, optional: code !== 0 });
  }

  async round(number: number): Promise<void> {
    const { box } = this;
    await this.capture(true);
    await this.capture(false);
    await this.doomed(["compile"]);

    const idea = this.expect(/^notes\/(?!notes\.org)/);
    box.write(
      `daily/log-${number}.org`,
      `* Thought\n\n${idea} always wins because ${idea.toUpperCase()}S last longer.\n`,
    );
    await this.doomed(["distill"], this.withModel);

    const edited = this.expect(/^edits\//);
    box.write(`edits/${number}.org`, `* Draft ${number}\n\n${edited}\n`);
    const { candidates } = (await this.sound(["edit", `edits/${number}.org:1`, "--to", `Final ${edited}`, "--json"]))
      .json;
    await this.doomed(["confirm", candidates[0].token]);

    const phone = join(box.home, "phone");
    box.git("-C", phone, "pull", "--quiet", "--no-rebase");
    box.write(`../phone/phone/${number}.org`, `* ${this.expect(/^phone\//)}\n`);
    box.git("-C", phone, "add", ".");
    box.git("-C", phone, "commit", "-m", "phone");
    box.git("-C", phone, "push", "--quiet");
    await this.doomed(["sync"]);
  }

  /** With no more mishaps, each job must finish what the failed ones began. */
  async verify(): Promise<void> {
    const { box } = this;
    await this.sound(["compile"]);
    await this.sound(["distill"], this.withModel);
    assert.equal((await this.sound(["sync", "--json"])).json.state, "synced");
    const { vault } = box.memex;
    const texts = (await vault.list()).files.map(({ file }) => ({ file, text: vault.read(file).text }));
    for (const [word, { home, optional }] of this.expected) {
      const holders = texts.filter(({ file, text }) => home.test(file) && text.includes(word));
      const wanted = optional ? [0, 1] : [1];
      assert.ok(wanted.includes(holders.length), `${word} is in ${holders.length} of the files ${home}`);
      // A note states its idea and quotes it. Everything else stands once.
      const once = (text: string): string =>
        text.includes("#+begin_quote") ? text.split("#+begin_quote").slice(1).join("") : text;
      for (const { file, text } of holders) {
        if (!file.startsWith("edits/"))
          assert.equal(once(text).split(word).length, 2, `${word} is repeated in ${file}`);
      }
    }
    for (const { file, text } of texts) assert.ok(text.endsWith("\n") && !text.includes("\0"), `${file} is torn`);
    assert.deepEqual(vault.org("inbox.org").doc.headlines, []);
    const { findings } = (await box.cli(["audit", "--json"])).json;
    assert.deepEqual(
      findings.filter(({ rule }: { rule: string }) => ["duplicate-id", "broken-link"].includes(rule)),
      [],
    );
    const names = readdirSync(box.dir, { recursive: true, encoding: "utf8" });
    assert.deepEqual(
      names.filter((name) => /\.memex-|conflict/.test(name)),
      [],
    );
    assert.equal(box.git("status", "--porcelain"), "");
    box.git("fsck", "--no-dangling");
  }
}

/** Fails the CLI in capture, compile, distill, confirm and sync, then checks the folder. Returns how often in each. */
export async function soak(mishap: Mishap, times: number, seed: number): Promise<Record<string, number>> {
  const [box, model] = [await Sandbox.create(), await serveModel()];
  try {
    box.git("init", "--bare", "--initial-branch=main", "../remote.git");
    box.git("remote", "add", "origin", join(box.home, "remote.git"));
    await box.run("sync", {});
    box.git("clone", "../remote.git", "../phone");
    const run = new Soak(box, mishap, seed, model);
    for (let round = 0; Object.values(run.strikes).reduce((sum, count) => sum + count, 0) < times; round++) {
      await run.round(round);
    }
    await run.verify();
    return run.strikes;
  } finally {
    await model.close();
    await box.remove();
  }
}
