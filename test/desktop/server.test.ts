import { readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";
import { localServer } from "./local-server.ts";

test("a server's key is sealed, and its answer can be stopped or awaited", async ({ launch }) => {
  const calls: { key: string | undefined; response: ServerResponse }[] = [];
  let isAnswering = false;
  const url = await localServer(
    (request, response) =>
      void text(request).then((asked) => {
        calls.push({ key: request.headers.authorization, response });
        const content = /exactly one of: (\w+)/.exec(asked)?.[1] ?? "30 minutes";
        if (isAnswering) response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] }));
      }),
  );
  const files = { "baking.org": "* Pancakes\nPancake batter should rest for 30 minutes.\n" };
  const app = await launch({ files, env: { MEMEX_MODEL: undefined, MEMEX_AUTO: "off" } }, (sandbox) =>
    sandbox.write("../.config/memex/.env", "MEMEX_MODEL=none\n"),
  );
  const main = await app.openMain("Settings");
  await main.getByRole("tab", { name: "Models" }).click();
  await main.getByRole("radio", { name: "A server" }).check();
  const form = main.locator("form");
  await form.getByLabel("Server address").fill(`${url}/v1`);
  await form.getByLabel("Model on the server").fill("large");
  await form.getByLabel("Key").fill("open-sesame");
  await main.keyboard.press("Enter");
  await expect(form.getByRole("alert")).toContainText("no keychain");
  await inspect(main, "settings-server");

  await app.useStandInKeychain();
  await form.getByRole("button", { name: "Use this" }).click();
  await expect(form.getByLabel("Key")).toHaveAttribute("placeholder", "Key (saved)");
  for (const file of [".env", "app/preferences.json"]) {
    expect(readFileSync(join(app.sandbox.home, ".config/memex", file), "utf8")).not.toContain("open-sesame");
  }

  await main.keyboard.press("Control+1");
  await main.getByRole("combobox").fill("How long should pancake batter rest?");
  await main.keyboard.press("Control+Enter");
  await expect.poll(() => calls.map(({ key }) => key)).toEqual(["Bearer open-sesame"]);
  const preview = main.getByRole("region", { name: "Preview" });
  await expect(preview).toContainText("Pancake batter should rest");
  await inspect(main, "ask-passages");
  await main.keyboard.press("Escape");
  await expect(preview).toContainText("Stopped");
  await expect.poll(() => calls[0]?.response.closed).toBe(true);

  await main.keyboard.press("Escape");
  isAnswering = true;
  await main.keyboard.press("Control+Enter");
  await expect(preview.locator("mark", { hasText: "30 minutes" })).toBeVisible();
  await expect(preview).toContainText(/Pancake batter should rest for 30 minutes\.[^]*Pancakes/);
  await expect(preview.getByRole("button", { name: "Pancakes" })).toHaveAttribute("title", /baking\.org/);
  await inspect(main, "ask-answered");
  isAnswering = false;

  await main.getByRole("combobox").fill("and why is that?");
  await main.keyboard.press("Control+Enter");
  await expect(preview).toContainText(/and why is that\?[^]*Pancake batter should rest/);
  await main.keyboard.press("Escape");

  await app.sandbox.run("settings set", { key: "MEMEX_REMOTE_URL", value: `${await localServer(() => {})}/v1` });
  await expect.poll(async () => (await app.state()).hasRemoteKey).toBe(false);
});
