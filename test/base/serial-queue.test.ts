import { setImmediate as turn } from "node:timers/promises";
import { expect, test } from "vitest";
import { SerialQueue } from "../../core/base/serial-queue.ts";

test("jobs run one at a time and in order, past one that fails and one that was aborted while it waited", async () => {
  const [queue, control, steps] = [new SerialQueue(), new AbortController(), [] as string[]];
  const job = (name: string) => async () => {
    steps.push(`${name} starts`);
    await turn();
    steps.push(`${name} ends`);
    if (name === "a") throw new Error("a failed");
    return name;
  };
  const results = Promise.allSettled([queue.run(job("a")), queue.run(job("b"), control.signal), queue.run(job("c"))]);
  control.abort();
  await queue.idle();
  expect(steps).toEqual(["a starts", "a ends", "c starts", "c ends"]);
  expect(await results).toMatchObject([
    { reason: { message: "a failed" } },
    { reason: { name: "AbortError" } },
    { value: "c" },
  ]);
});
