import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { explain } from "../../../core/base/problem.ts";
import { servePages } from "../../support/pages.ts";
import { testSandbox } from "../../support/test-sandbox.ts";
import { modelsFor, ready, scratch } from "./fixtures.ts";
import { hollowGguf } from "./hollow-gguf.ts";

const KEY = "sk-very/secret";
const ask = { turns: [{ role: "user", text: "Hello" }], maxTokens: 9 } as const;
const schema = { type: "object", properties: { city: { oneOf: [{ type: "string" }, { type: "null" }] } } } as const;
const says = (content, more = {}) => ({
  body: { choices: [{ message: { content }, finish_reason: "stop", ...more }] },
});
const fails = (status, message = "", headers = {}) => ({ status, headers, body: { error: { message } } });

/** A server that answers as told, or not at all when told nothing. */
async function remote(answer, env = {}, timeouts = {}) {
  const bodies = [];
  const site = await servePages({
    "/v1/chat/completions": (request, response) =>
      void json(request).then((body) => {
        const reply = answer(body, bodies.push(body));
        if (reply) response.writeHead(reply.status ?? 200, reply.headers).end(reply.raw ?? JSON.stringify(reply.body));
      }),
  });
  onTestFinished(() => site.close());
  const settings = {
    MEMEX_MODEL: "none",
    MEMEX_REMOTE_URL: site.url("/v1"),
    MEMEX_REMOTE_MODEL: "big",
    MEMEX_REMOTE_KEY: KEY,
    ...env,
  };
  const models = modelsFor(settings, timeouts);
  return { site, bodies, models, chat: await ready(models.chat()) };
}

test.each(["none", "qwen3-4b"])(
  "with the local model %s, the remote one is capable and signs its work",
  async (local) => {
    const { site, bodies, chat } = await remote(() => says("Hi", { finish_reason: "length" }), { MEMEX_MODEL: local });
    const by = `big at ${new URL(site.url("")).host}`;
    expect([chat.tier, await chat.generate(ask)]).toMatchObject(["capable", { text: "Hi", truncated: true, by }]);
    expect(bodies).toMatchObject([
      { model: "big", messages: [{ role: "user", content: "Hello" }], max_tokens: 9, temperature: 0 },
    ]);
    expect(site.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  },
);

test("a local model that fails to load hands its call to the remote one", async () => {
  const { chat } = await remote((_, count) => (count === 1 ? says("Hi") : fails(401)), {
    MEMEX_MODEL: hollowGguf(join(scratch(), "hollow.gguf")),
  });
  expect(await chat.generate(ask)).toMatchObject({ text: "Hi", by: expect.stringContaining("big at") });
  await expect(chat.generate(ask)).rejects.toThrow(/hollow failed.*refused the key/);
});

test("closing Memex sends nothing to the remote model", async () => {
  const { bodies, models, chat } = await remote(() => says("Hi"), {
    MEMEX_MODEL: hollowGguf(join(scratch(), "hollow.gguf")),
  });
  const replies = Promise.allSettled([chat.generate(ask), chat.generate(ask)]);
  await vi.waitUntil(() => models.processes.length > 0, { interval: 1 });
  await models.close();
  expect([await replies, bodies]).toMatchObject([[{ status: "rejected" }, { status: "rejected" }], []]);
});

test("a schema is sent in OpenAI's strict dialect", async () => {
  const { bodies, chat } = await remote(() => says('{"city":null}'));
  await chat.generate({ ...ask, schema });
  const properties = { city: { anyOf: [{ type: "string" }, { type: "null" }] } };
  expect(bodies[0].response_format.json_schema.schema).toEqual({
    type: "object",
    properties,
    required: ["city"],
    additionalProperties: false,
  });
});

test.each([
  ["names the fault", fails(400, "response_format is not supported")],
  ["does not say why", fails(422)],
  ["calls it its own error", fails(500, "response_format: failed")],
])("a server that rejects schemas and %s gets the shape in words, from then on", async (_, rejection) => {
  const { bodies, chat } = await remote((body) =>
    body.response_format ? rejection : says('<think>Hm.</think>Sure:\n```json\n{"city": "Brno"}\n```'),
  );
  expect((await chat.generate({ ...ask, schema })).text).toBe('{"city": "Brno"}');
  const learning = bodies.length;
  await chat.generate({ ...ask, schema });
  expect(bodies.slice(learning)).toMatchObject([
    { messages: [{ content: expect.stringContaining('"required":["city"]') }] },
  ]);
});

test("other parameters that a server names are dropped or renamed", async () => {
  const { bodies, chat } = await remote((body) => {
    if (body.max_tokens) return fails(400, "Use 'max_completion_tokens' instead.");
    const unknown = ["chat_template_kwargs", "reasoning_effort", "temperature"].find((key) => key in body);
    return unknown ? fails(400, `Unsupported: ${unknown}`) : says("{}");
  });
  await chat.generate({ ...ask, schema });
  expect(Object.keys(bodies.at(-1))).toEqual(["model", "messages", "response_format", "max_completion_tokens"]);
});

test("thinking is turned off, or else down where a model cannot do without", async () => {
  const { bodies, chat } = await remote(({ reasoning_effort: effort }) =>
    effort === "none" ? fails(400, "Unsupported value: 'reasoning_effort' does not support 'none'") : says("Hi"),
  );
  await chat.generate(ask);
  await chat.generate(ask);
  expect(bodies.map((body) => body.reasoning_effort)).toEqual(["none", "low", "low"]);
});

const thinks = (message, finish_reason, usage = {}) => ({ body: { choices: [{ message, finish_reason }], usage } });
const counted = { completion_tokens_details: { reasoning_tokens: 9 } };

test.each([
  ["LM Studio", thinks({ content: "", reasoning_content: "Hm" }, "length"), says("Hi there")],
  ["OpenAI", thinks({ content: "" }, "length", counted), says("Hi there")],
  ["a reply begun too late", thinks({ content: "Hi", reasoning: "Hm" }, "length"), says("Hi there")],
  ["tags", thinks({ content: "<think>Hm" }, "length"), says("<think>Hm.</think> Hi there")],
  ["a tag that the prompt opened", thinks({ content: null }, "length"), says("Hm.\n</think>\n\nHi there")],
])("a model that thinks all the same gets room for it, from then on: %s", async (_, starved, whole) => {
  const { bodies, chat } = await remote((body) => (body.max_tokens < 1000 ? starved : whole));
  expect([(await chat.generate(ask)).text, (await chat.generate(ask)).text]).toEqual(["Hi there", "Hi there"]);
  expect(bodies.map((body) => body.max_tokens)).toEqual([9, 4105, 4105]);
});

test("a model that only ever thinks is named as that", async () => {
  const { bodies, chat } = await remote(() => thinks({ content: "", reasoning_content: "Hm" }, "length"));
  expect(await chat.weigh(ask.turns, ["task", "fact"]).catch(explain)).toMatch(/only thought.*Turn its thinking off/);
  expect(bodies).toHaveLength(2);
});

test("JSON that LM Studio files as thought is the reply, and other thought never is", async () => {
  const { chat } = await remote(() => thinks({ content: "", reasoning_content: '{"city":null}' }, "stop"));
  expect((await chat.generate({ ...ask, schema })).text).toBe('{"city":null}');
  await expect(chat.generate(ask)).rejects.toThrow("only thought");
});

test("the odds of a thought's first token are not taken for the reply's", async () => {
  const logprobs = { content: [{ top_logprobs: [{ token: "T", logprob: 0 }] }] };
  const { chat } = await remote(() => says("<think>The user…</think>fact", { logprobs }));
  expect(await chat.weigh(ask.turns, ["task", "fact"])).toMatchObject({ shares: [0, 1], measured: false });
});

const long = (words) => ({ ...ask, turns: [{ role: "user", text: "a ".repeat(words) }] }) as const;
const cutAt = (prompt_tokens) => ({
  body: { ...says("Hi").body, system_fingerprint: "fp_ollama", usage: { prompt_tokens } },
});

test("Ollama is asked again through its own API, with a larger context only once a text needs it", async () => {
  const { site, bodies, chat } = await remote(() => cutAt(100));
  const contexts = [];
  site.routes["/api/chat"] = (request, response) =>
    void json(request).then(({ messages, options, truncate }: any) => {
      contexts.push(options.num_ctx);
      const fits = truncate !== false || messages[0].content.length / 2 < (options.num_ctx ?? 100);
      const reply = fits ? { message: { content: "Whole" } } : { error: "the input length exceeds the context length" };
      response.writeHead(fits ? 200 : 400).end(JSON.stringify(reply));
    });
  for (const words of [1, 200, 1]) expect((await chat.generate(long(words))).text).toBe("Whole");
  await expect(chat.generate(long(9000))).rejects.toMatchObject({ code: "prompt-too-long" });
  expect([bodies.length, contexts]).toEqual([1, [undefined, undefined, 8192, 8192, 8192]]);
});

test("an Ollama behind a gateway still answers, but not to a text that it plainly cut", async () => {
  const { chat } = await remote(() => cutAt(100));
  expect((await chat.generate(long(50))).text).toBe("Hi");
  expect(await chat.generate(long(200)).catch(explain)).toMatch(/too long.*OLLAMA_CONTEXT_LENGTH/);
});

test("doctor tries the remote model, and names thinking and a gateway with their cures", async () => {
  const { site } = await remote(() => ({
    body: { ...says("<think>Hm</think>Hi").body, system_fingerprint: "fp_ollama" },
  }));
  const box = await testSandbox({ env: { MEMEX_REMOTE_URL: site.url("/v1") } });
  expect((await box.run("doctor", {})).checks).toContainEqual({
    name: "remote",
    state: "note",
    detail: expect.stringMatching(/It thinks.*Turn that off.*OLLAMA_CONTEXT_LENGTH=8192/),
  });
});

test("a busy server is asked again", async () => {
  const { chat } = await remote((_, count) => (count < 3 ? fails(429, "", { "retry-after": "0" }) : says("Hi")));
  expect((await chat.generate(ask)).text).toBe("Hi");
});

test.each([
  ["401", fails(401, `Wrong key ${KEY}`), "Check MEMEX_REMOTE_KEY"],
  ["429", fails(429, "", { "retry-after": "3600" }), "busy or out of quota"],
  ["an error that quotes the key", fails(404, `No model big for ${KEY}`), "404: No model big for …"],
  ["a redirect", { status: 307, headers: { location: "/article" }, body: {} }, "answered 307"],
  ["an empty reply", says(" "), "empty reply"],
  ["a reply that is all thought", says("<think>Let me see"), "empty reply"],
  ["no choices", { body: null }, "empty reply"],
  ["a web page", { raw: "<html>" }, "not JSON"],
])("%s is a failure that names its cause and never the key", async (_, answer, words) => {
  const { site, chat } = await remote(() => answer);
  const problem = await chat.generate(ask).catch((error) => error);
  expect([problem.code, explain(problem), site.requests.length]).toEqual([
    "model-failed",
    expect.stringContaining(words),
    1,
  ]);
  expect(explain(problem)).not.toContain("secret");
});

test("a key that cannot be sent is not shown either", async () => {
  const { chat } = await remote(() => says("Hi"), { MEMEX_REMOTE_KEY: "secret…" });
  expect(await chat.generate(ask).catch(explain)).toMatch(/^(?!.*secret).*MEMEX_REMOTE_KEY/);
});

test("a silent server times out, a closed one cannot be reached, and an abort keeps its reason", async () => {
  await expect((await remote(() => null, {}, { remoteMs: 100 })).chat.generate(ask)).rejects.toThrow(
    "did not answer within 0.1 s",
  );
  const stop = new AbortController();
  const { site, chat } = await remote(() => stop.abort(new Error("Cancelled")));
  await expect(chat.generate({ ...ask, signal: stop.signal })).rejects.toThrow("Cancelled");
  await site.close();
  await expect(chat.generate(ask)).rejects.toThrow("cannot be reached");
});

test("options are weighed by their odds, or by the answer where a server gives none", async () => {
  const top_logprobs = [
    ["Ta", 0.3],
    [" task", 0.3],
    ["fact", 0.2],
    ["The", 0.2],
  ].map(([token, p]) => ({ token, logprob: Math.log(p) }));
  const odds = await remote(() => says("task", { logprobs: { content: [{ top_logprobs }] } }));
  expect(await odds.chat.weigh(ask.turns, ["task", "fact"])).toMatchObject({
    shares: [expect.closeTo(0.75), expect.closeTo(0.25)],
    measured: true,
  });
  // "Ta" begins both of these, and the reply went on to the first.
  expect((await odds.chat.weigh(ask.turns, ["task", "tax"])).shares).toEqual([1, 0]);
  const plain = await remote((body) => (body.logprobs ? fails(400, "logprobs are not supported") : says("**Fact.**")));
  expect(await plain.chat.weigh(ask.turns, ["task", "fact"])).toMatchObject({ shares: [0, 1], measured: false });
});

const LIKELY = { logprobs: { content: [{ top_logprobs: [{ token: "task", logprob: -0.1 }] }] } };

test("a 403 for logprobs is no bad key, and they are asked for only once", async () => {
  const { chat, bodies } = await remote(({ logprobs }) =>
    logprobs ? fails(403, "You are not allowed to request logprobs from this model") : says("task"),
  );
  for (const _ of [1, 2])
    expect(await chat.weigh(ask.turns, ["task", "fact"])).toMatchObject({ shares: [1, 0], measured: false });
  expect(bodies.map(({ logprobs }) => logprobs)).toEqual([true, undefined, undefined]);
});

test.each([
  "Invalid value for 'top_logprobs': must be less than or equal to 5.",
  "Invalid 'top_logprobs': 20. Expected an integer in range [0, 5]",
])("a server that says %s is asked for five", async (complaint) => {
  const { chat, bodies } = await remote((body) =>
    body.top_logprobs > 5 ? fails(400, complaint) : says("task", LIKELY),
  );
  expect(await chat.weigh(ask.turns, ["task", "fact"])).toMatchObject({ measured: true });
  expect(bodies).toMatchObject([{ top_logprobs: 20 }, { top_logprobs: 5, reasoning_effort: "none" }]);
});

test.each([
  [100, "Could not finish the message because max_tokens or model output limit was reached."],
  [16, "Invalid 'max_output_tokens': integer below minimum value. Expected a value >= 16, but got 9 instead."],
])("a server that refuses a limit under %i tokens gets a higher one", async (least, complaint) => {
  const { chat, bodies } = await remote((body) => (body.max_tokens < least ? fails(400, complaint) : says("Hi")));
  for (const _ of [1, 2]) expect((await chat.generate(ask)).text).toBe("Hi");
  expect(bodies).toHaveLength(3);
});

test("doctor finds a server that generates but fails the questions of filing", async () => {
  const { site } = await remote(({ logprobs }) => (logprobs ? fails(403, "Forbidden") : says("Hi")));
  const sandbox = await testSandbox({ env: { MEMEX_REMOTE_URL: site.url("/v1") } });
  expect((await sandbox.run("doctor", { models: true })).checks.at(-1)).toMatchObject({
    name: "remote",
    state: "problem",
  });
});

test("doctor does not pass a broken local model for which the server answers", async () => {
  const { site } = await remote(() => says("yes"));
  const env = { MEMEX_REMOTE_URL: site.url("/v1"), MEMEX_MODEL: hollowGguf(join(scratch(), "hollow.gguf")) };
  const { checks } = await (await testSandbox({ env })).run("doctor", { models: true });
  expect(checks[0]).toMatchObject({ name: "chat", state: "problem", detail: expect.stringContaining("hollow failed") });
});
