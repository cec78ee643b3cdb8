import { onTestFinished, vi } from "vitest";
import { type AgentOptions, type RunningAgent, startAgent } from "../../core/app/agent/start.ts";
import { Sandbox, type SandboxOptions } from "./sandbox.ts";

/** A sandbox that is removed when the test ends. */
export async function testSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const sandbox = await Sandbox.create(options);
  onTestFinished(() => sandbox.remove());
  return sandbox;
}

/** An agent that is watching on return, and is stopped when the test ends. */
export async function testAgent(sandbox: Sandbox, options: AgentOptions = {}): Promise<RunningAgent> {
  const bugs: unknown[] = [];
  const agent = startAgent(sandbox.memex, { onBug: (error) => bugs.push(error), ...options });
  onTestFinished(async () => {
    await agent.stop();
    if (bugs.length > 0) throw bugs[0];
  });
  await agent.ready;
  return agent;
}

/** Retries an assertion until it holds. The limit only stops a hung test; it is no measure of speed. */
export function eventually<Result>(check: () => Result | Promise<Result>): Promise<Result> {
  return vi.waitFor(check, { timeout: 90_000, interval: 50 });
}
