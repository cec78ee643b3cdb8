import { expect, it } from "vitest";
import { simulate } from "./simulation.ts";

it("three computers converge with nothing lost, through partitions and kills", async () => {
  const outcome = await simulate(1, 120, 6);
  expect(outcome).toMatchObject({ lost: [], markers: 0, converged: true });
  expect(outcome.commands).toBeGreaterThan(10);
  expect(outcome.checked).toBeGreaterThan(50);
});
