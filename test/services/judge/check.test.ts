import { json } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob } from "../../../core/base/job.ts";
import { modelCheckBackground } from "../../../core/features/setup/background.ts";
import { readExamples } from "../../../core/services/judge/examples.ts";
import { evidenceFor, isTrusted, mayRephrase } from "../../../core/services/judge/odds.ts";
import { fitPlatt } from "../../../core/services/judge/platt.ts";
import { servePages } from "../../support/pages.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";
import { ready } from "../models/fixtures.ts";

const EXAMPLES = readExamples("check");

describe("a Platt fit", () => {
  const rows = (odds: (truth: boolean, at: number) => number) =>
    Array.from({ length: 20 }, (_, at) => ({ truth: at % 2 === 0, logOdds: odds(at % 2 === 0, at) }));

  test("gives a model that is always sure no more than its accuracy", () => {
    const { slope, intercept, right, passed } = fitPlatt(rows((truth, at) => (truth === at >= 4 ? 12 : -12)));
    expect([right, passed]).toEqual([16, true]);
    // 8 of its 10 yeses are right, which the smoothed targets make 3 in 4.
    expect(12 * slope + intercept).toBeCloseTo(Math.log(3), 1);
  });

  test("is the same for a timid model as for a bold one, and takes a bias away", () => {
    const evidence = (scale: number, bias: number) => {
      const { slope, intercept } = fitPlatt(rows((truth, at) => bias + scale * ((truth ? 1 : -1) + Math.sin(at))));
      return slope * (bias + scale) + intercept;
    };
    expect(evidence(0.1, -3)).toBeCloseTo(evidence(5, 0), 5);
    expect(evidence(5, 0)).toBeGreaterThan(1);
  });

  test.each([
    ["always says yes", () => 12],
    ["guesses", (_: boolean, at: number) => (at % 4 < 2 ? 12 : -12)],
    ["is always wrong", (truth: boolean) => (truth ? -5 : 5)],
  ])("fails a model that %s", (_, odds) => {
    expect(fitPlatt(rows(odds)).passed).toBe(false);
  });
});

/** A memex whose model is on a server that tells no odds. `says` gives whether it picks the first option. */
async function withServer(says: (truth: boolean | undefined) => boolean, env = {}) {
  const asked: string[] = [];
  const site = await servePages({
    "/v1/chat/completions": (request, response) =>
      void json(request).then((body: any) => {
        const all = body.messages.map(({ content }: any) => content).join("\n");
        const question: string = body.messages.at(-1).content;
        const row = EXAMPLES.find(([, , ...texts]) => texts.every((text) => question.includes(text)));
        const options = /Reply with exactly one of: (.*)/.exec(all)?.[1]?.split(", ") ?? ["Hello"];
        asked.push(question);
        const content = options[says(row && row[1] === "yes") ? 0 : 1] ?? options[0];
        response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] }));
      }),
  });
  onTestFinished(() => site.close());
  const remote = { MEMEX_MODEL: "none", MEMEX_REMOTE_URL: site.url("/v1"), MEMEX_REMOTE_MODEL: "big" };
  const sandbox = await testSandbox({ env: { ...remote, ...env } });
  return { sandbox, asked, chat: () => ready(sandbox.memex.models.chat()) };
}

test("a model counts for nothing until it is checked, which happens once", async () => {
  const { sandbox, asked, chat } = await withServer((truth) => truth === true);
  expect([isTrusted(await chat(), "todo"), mayRephrase(await chat())]).toEqual([false, false]);
  const doctor = async () => (await sandbox.run("doctor", {})).checks.find(({ name }) => name === "trust");
  expect(JSON.stringify(await doctor())).toContain("has not been checked");
  asked.length = 0;

  const report = await sandbox.run("model check", {});
  expect(report).toMatchObject({ state: "checked", tier: "capable", rephrases: true });
  expect(report.skills.map(({ right, asked: all }) => all - right)).toEqual([0, 0, 0, 0, 0, 0]);
  expect((await sandbox.cli(["model", "check"])).stdout).toMatch(/got 84 of 84[^]*finding ideas +24 of 24/);
  expect(asked).toHaveLength(EXAMPLES.length);
  expect(JSON.stringify(await doctor())).toContain("84 of 84");

  const model = await chat();
  const yes = { shares: [1, 0], measured: false, promptTokens: 0 };
  // Six right yeses prove odds of 7 to 1, which the penalty on the slope lowers a little.
  expect(Math.exp(evidenceFor(model, "todo", { ...yes, by: model.name }))).toSatisfy(
    (odds: number) => odds > 6 && odds < 7,
  );
  expect(evidenceFor(model, "todo", { ...yes, by: "a server that stood in" })).toBe(0);
});

test("a model that says yes to everything is asked nothing, and makes no to-do of a fact", async () => {
  const { sandbox, asked } = await withServer(() => true);
  const report = await sandbox.run("model check", {});
  expect([report.tier, report.rephrases, report.skills.some(({ trusted }) => trusted)]).toEqual([
    "small",
    false,
    false,
  ]);
  asked.length = 0;
  expect((await sandbox.run("note", { text: "the hall is free on Mondays" })).filed).toMatchObject([
    { file: "notes/notes.org" },
  ]);
  expect(asked).toEqual([]);
});

test("the check waits for mains power, and keeps the parts that it has finished", async () => {
  const { sandbox, asked } = await withServer((truth) => truth === true);
  const job = createJob({ automatic: true, savesPower: () => asked.length >= 15 });
  expect(await runCommand(sandbox.memex, "model check", {}, job)).toMatchObject({
    state: "unchecked",
    skills: [{ question: "todo" }],
  });
  await testAgent(sandbox, { features: [modelCheckBackground], timing: { heartbeat: 20 } });
  await eventually(async () => expect((await sandbox.run("model trust", {})).state).toBe("checked"));
  expect(asked).toHaveLength(EXAMPLES.length + 3);
});

test("a tier that the user has set stands in place of the check", async () => {
  const { sandbox, asked } = await withServer(() => true, { MEMEX_MODEL_TIER: "capable" });
  expect([await sandbox.run("model check", {}), asked]).toMatchObject([{ state: "set", rephrases: true }, []]);
});
