import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createJob, type Job, type Progress } from "../../../core/base/job.ts";
import { readGgufHeader } from "../../../core/services/models/gguf-header.ts";
import { type PullOptions, pullModel } from "../../../core/services/models/pull.ts";
import { explain } from "../../../core/base/problem.ts";
import { type CatalogueModel, downloadBytes, findModel } from "../../../models/catalogue.ts";
import { servePages } from "../../support/pages.ts";
import { scratch } from "./fixtures.ts";
import { hollowGguf } from "./hollow-gguf.ts";

const contents = (folder: string) => readdirSync(folder).filter((name) => name !== "locks");

function ranges(bytes: Buffer): RequestListener {
  return (request, response) => {
    const from = Number(/\d+/.exec(request.headers.range ?? "")?.[0] ?? 0);
    const range = { "content-range": `bytes ${from}-${bytes.length - 1}/${bytes.length}` };
    response.writeHead(from ? 206 : 200, from ? range : {}).end(bytes.subarray(from));
  };
}

/** A hub that publishes these files under the name of a catalogue model. */
async function hub(name = "qwen3-4b", published?: Record<string, Buffer>) {
  const blobs = published ?? { "m.gguf": readFileSync(hollowGguf(join(scratch(), "m.gguf"))) };
  const files = Object.entries(blobs).map(([name, bytes]) => ({
    name,
    bytes: bytes.length,
    sha256: createHash("sha256").update(bytes).digest("hex"),
  }));
  const model = {
    ...findModel(name),
    repository: "a/b",
    revision: "r",
    files,
    installedBytes: 1000,
  } as unknown as CatalogueModel;
  const site = await servePages(
    Object.fromEntries(Object.entries(blobs).map(([file, bytes]) => [`/a/b/resolve/r/${file}`, ranges(bytes)])),
  );
  onTestFinished(() => site.close());
  const folder = scratch();
  return {
    site,
    folder,
    model,
    bytes: blobs["m.gguf"],
    serve: (route) => (site.routes["/a/b/resolve/r/m.gguf"] = route),
    pull: (job: Partial<Job> = {}, options: PullOptions = {}, wanted = model) =>
      pullModel(wanted, folder, createJob(job), { endpoint: site.url("/"), ...options }),
    keep: (part: Buffer) => {
      mkdirSync(join(folder, `${name}.partial`));
      writeFileSync(join(folder, `${name}.partial`, "m.gguf"), part);
    },
  };
}

test("a pull follows the redirect, shows progress, leaves only the model and is not repeated", async () => {
  const { site, folder, bytes, serve, pull } = await hub();
  site.routes["/cdn"] = ranges(bytes);
  serve({ status: 302, headers: { location: "/cdn" } });
  const seen: Progress[] = [];
  expect(readFileSync(await pull({ progress: (progress) => seen.push(progress) }))).toEqual(bytes);
  expect(seen.at(-1)).toEqual({
    label: "Downloading qwen3-4b",
    done: bytes.length,
    total: bytes.length,
    unit: "bytes",
  });
  expect(contents(folder)).toEqual(["qwen3-4b.gguf"]);
  await pull();
  expect(site.requests).toHaveLength(2);
});

test("a damaged model is pulled again", async () => {
  const { bytes, pull } = await hub();
  truncateSync(await pull(), 100);
  expect(readFileSync(await pull())).toEqual(bytes);
});

test("a cancelled pull installs nothing, and the next asks only for the rest", async () => {
  const { site, folder, bytes, serve, pull } = await hub();
  const stop = new AbortController();
  serve((_, response) => response.write(bytes.subarray(0, 300)));
  await expect(
    pull({ signal: stop.signal, progress: ({ done }) => done && stop.abort(new Error("Cancelled")) }),
  ).rejects.toThrow("Cancelled");
  expect(existsSync(join(folder, "qwen3-4b.gguf"))).toBe(false);
  serve(ranges(bytes));
  expect(readFileSync(await pull())).toEqual(bytes);
  expect(site.requests.at(-1).headers.range).toBe("bytes=300-");
});

test("a connection that keeps dropping is resumed while it makes headway", async () => {
  const { site, bytes, serve, pull } = await hub();
  serve((request, response) => {
    const from = Number(/\d+/.exec(request.headers.range ?? "")?.[0] ?? 0);
    response
      .writeHead(206, { "content-range": `bytes ${from}-${from + 99}/${bytes.length}` })
      .end(bytes.subarray(from, from + 100));
  });
  expect(readFileSync(await pull())).toEqual(bytes);
  expect(site.requests).toHaveLength(Math.ceil(bytes.length / 100));
});

test("the download starts over when the server ignores ranges, or the kept part is wrong", async () => {
  const plain = await hub();
  plain.keep(plain.bytes.subarray(0, 100));
  plain.serve({ body: plain.bytes });
  expect(readFileSync(await plain.pull())).toEqual(plain.bytes);
  const spoiled = await hub();
  spoiled.keep(Buffer.alloc(100, 7));
  expect(readFileSync(await spoiled.pull())).toEqual(spoiled.bytes);
});

test("a file that fails its checksum is deleted", async () => {
  const { folder, bytes, serve, pull } = await hub();
  for (const body of [bytes.with(bytes.length - 1, 9), Buffer.concat([bytes, bytes])]) {
    serve({ body });
    await expect(pull()).rejects.toMatchObject({ code: "bad-checksum" });
    expect(contents(folder)).toEqual([]);
  }
});

test("a silent or unreachable server is given up on", async () => {
  const { site, serve, pull } = await hub();
  serve(() => {});
  await expect(pull({}, { stallMs: 50 })).rejects.toMatchObject({
    code: "offline",
    message: expect.stringContaining("stopped sending"),
  });
  await site.close();
  await expect(pull({}, { stallMs: 500 })).rejects.toMatchObject({ code: "offline" });
});

test.each([
  ["qwen3-4b", 403, /qwen3-4b was refused.*403.*instead, smollm2-360m: run/],
  ["smollm3-3b", 451, /refused.*451.*instead, smollm2-1\.7b or else smollm2-360m: run/],
  ["smollm2-1.7b", 404, /refused.*404.*use smollm2-360m/],
  ["smollm2-360m", 403, /refused.*HF_ENDPOINT/],
])("a refusal of %s says so and offers only smaller downloads", async (name, status, words) => {
  const { folder, model, serve, pull } = await hub(name);
  serve({ status });
  const sized = { ...model, files: [{ ...model.files[0], bytes: downloadBytes(findModel(name)) }] } as CatalogueModel;
  const problem = await pull({}, {}, sized).catch((error) => error);
  expect([problem.code, explain(problem)]).toEqual(["model-refused", expect.stringMatching(words)]);
  expect(contents(folder)).toEqual([]);
});

test("nothing is fetched without room for it", async () => {
  const { site, model, pull } = await hub();
  await expect(pull({}, {}, { ...model, files: [{ ...model.files[0], bytes: 1e16 }] })).rejects.toMatchObject({
    code: "disk-full",
  });
  expect(site.requests).toEqual([]);
});

test("of two pulls at once, the second waits and fetches nothing", async () => {
  const { site, bytes, serve, pull } = await hub();
  let release;
  const waited = new Promise((resolve) => (release = resolve));
  serve((_, response) => void waited.then(() => response.end(bytes)));
  const job = { progress: ({ label }) => label.startsWith("Waiting") && release() };
  const [first, second] = await Promise.all([pull(job), pull(job)]);
  expect([first, site.requests.length]).toEqual([second, 1]);
});

test("safetensors are converted and then deleted", async () => {
  const json = (value) => Buffer.from(JSON.stringify(value));
  const header = json({ "model.embed_tokens.weight": { dtype: "BF16", shape: [2, 32], data_offsets: [0, 128] } });
  const size = Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer);
  const sizes = [
    "num_hidden_layers",
    "hidden_size",
    "intermediate_size",
    "num_attention_heads",
    "num_key_value_heads",
    "bos_token_id",
    "eos_token_id",
  ];
  const { folder, pull } = await hub("smollm2-360m", {
    "model.safetensors": Buffer.concat([size, header, Buffer.alloc(128)]),
    "config.json": json({
      model_type: "llama",
      max_position_embeddings: 77,
      ...Object.fromEntries(sizes.map((key) => [key, 1])),
    }),
    "tokenizer.json": json({ added_tokens: [], model: { vocab: { a: 0, b: 1 }, merges: [] } }),
    "tokenizer_config.json": json({ chat_template: "" }),
  });
  const stop = new AbortController();
  const progress = ({ label }) => label.startsWith("Converting") && stop.abort(new Error("Cancelled"));
  await expect(pull({ signal: stop.signal, progress })).rejects.toThrow("Cancelled");
  expect(contents(folder)).toEqual(["smollm2-360m.partial"]);
  expect(readGgufHeader(await pull())).toEqual({ parameters: 64, contextLength: 77, kind: "generator" });
  expect(contents(folder)).toEqual(["smollm2-360m.gguf"]);
});

const LIMITED = { status: 429, headers: { ratelimit: '"resolvers";r=0;t=0' } };

function withToken(token: string | undefined) {
  vi.stubEnv("HF_TOKEN", token);
  onTestFinished(() => void vi.unstubAllEnvs());
}

test.each([LIMITED.headers, { "retry-after": "0" }, { "retry-after": "Thu, 01 Jan 2015 00:00:00 GMT" }])(
  "a pull waits as long as %o says, and tells why",
  async (headers) => {
    withToken(undefined);
    const { site, bytes, serve, pull } = await hub();
    serve((request, response) =>
      site.requests.length < 4 ? response.writeHead(429, headers).end() : ranges(bytes)(request, response),
    );
    const labels: string[] = [];
    expect(readFileSync(await pull({ progress: ({ label }) => labels.push(label) }))).toEqual(bytes);
    expect(labels[0]).toMatch(/^Waiting 0 s for 127.*limits requests/);
  },
);

test.each([LIMITED, { status: 429, headers: { "retry-after": "3600" } }])(
  "a limit that lasts is named, with the token that lifts it",
  async (answer) => {
    withToken(undefined);
    const { serve, pull } = await hub();
    serve(answer);
    expect(await pull().catch(explain)).toMatch(/limiting requests.*429.*resumes.*HF_TOKEN/);
  },
);

test("a wait for the limit can be cancelled", async () => {
  withToken(undefined);
  const { serve, pull } = await hub();
  serve({ status: 429, headers: { ratelimit: '"resolvers";r=0;t=290' } });
  const stop = new AbortController();
  await expect(pull({ signal: stop.signal, progress: () => stop.abort(new Error("Enough")) })).rejects.toThrow(
    "Enough",
  );
});

test("HF_TOKEN is sent only once the hub limits requests, and not on to its storage", async () => {
  withToken("hf_test");
  const { site, bytes, serve, pull } = await hub();
  const storage = await servePages({ "/blob": ranges(bytes) });
  onTestFinished(() => storage.close());
  serve(({ headers }, response) =>
    response.writeHead(headers.authorization ? 302 : 429, { location: storage.url("/blob") }).end(),
  );
  await pull();
  const sent = [...site.requests, ...storage.requests].map(({ headers }) => headers.authorization);
  expect(sent).toEqual([undefined, "Bearer hf_test", undefined]);
});

test("a token that the hub refuses is named, and not shown", async () => {
  withToken("hf_test");
  const { serve, pull } = await hub();
  serve(({ headers }, response) => response.writeHead(headers.authorization ? 401 : 429).end());
  expect(await pull().catch(explain)).toMatch(/^(?!.*hf_test).*refused HF_TOKEN.*Renew/);
});
