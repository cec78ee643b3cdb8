import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loggableLines, modelFailure } from "../../../core/services/models/failure.ts";
import { nodeLauncher } from "../../../core/services/models/launcher.ts";
import { availableMemory } from "../../../core/services/models/memory.ts";
import { modelsFor, ready, scratch } from "./fixtures.ts";
import { hollowGguf } from "./hollow-gguf.ts";

const ASSERTION = "/src/ggml/src/ggml-cpu/ops.cpp:512: GGML_ASSERT(i01 >= 0 && i01 < ne01) failed";
const exit = (cause, stderr = "") => ({ started: true, cause, stderr });

test("a crash is logged with its signal and llama.cpp's last lines, and memory is not blamed", async () => {
  const [script, state] = [join(scratch(), "host.cjs"), scratch()];
  writeFileSync(
    script,
    `process.on("message", (order) => {
      require("fs").writeSync(2, JSON.stringify(order) + "\\n${ASSERTION}\\n");
      process.kill(process.pid, "SIGABRT");
    });`,
  );
  const env = { MEMEX_MODEL: hollowGguf(join(scratch(), "mine.gguf")), MEMEX_STATE_DIR: state };
  const chat = await ready(modelsFor(env, {}, (_, args) => nodeLauncher(script, args)).chat());
  const failure = await chat.generate({ turns: [{ role: "user", text: "zanzibar" }], maxTokens: 9 }).catch((e) => e);
  expect(failure.message).toBe("The model mine failed: its process ended (SIGABRT).");
  expect(failure.cure).not.toMatch(/memory/i);
  const log = readFileSync(join(state, "memex.log"), "utf8");
  expect(log).toContain(`its process ended (SIGABRT), on the CPU\n    ${ASSERTION}`);
  expect(log).not.toContain("zanzibar");
});

test("lines that can quote a note are not logged", () => {
  const printed = [
    'root ::= "zanzibar: pills"',
    "zanzibar: pills",
    "llama_grammar_init_impl: failed to parse at zanzibar",
    "terminate called after throwing an instance of 'std::runtime_error'",
    "  what():  Unexpected empty stack after zanzibar",
    "Error: zanzibar",
    "  what():  std::bad_alloc",
  ];
  expect(loggableLines(printed.join("\n"))).toEqual([
    "llama_grammar_init_impl: (left out)",
    printed[3],
    "what():  std::bad_alloc",
  ]);
});

test("memory is blamed for a failed allocation, or for a kill while the model does not fit", () => {
  const gguf = hollowGguf(join(scratch(), "mine.gguf"));
  const cure = (how) => modelFailure(gguf, "its process ended", how).cure;
  expect(cure(exit("SIGKILL"))).not.toMatch(/memory/i);
  expect(cure(exit("SIGABRT", "ggml_aligned_malloc: insufficient memory"))).toMatch(/^Memory ran out\./);
  truncateSync(gguf, 2 * availableMemory());
  expect(cure(exit("SIGKILL"))).toMatch(/^Memory ran out: it needs about .*, and .* is free/);
  expect(cure(exit("SIGILL"))).not.toMatch(/memory/i);
  expect(cure({ ...exit("ENOENT"), started: false })).toMatch(/Reinstall/);
});
