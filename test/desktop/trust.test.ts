import { json } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { readExamples } from "../../core/services/judge/examples.ts";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";
import { localServer } from "./local-server.ts";

test("Settings checks the model, and shows what it is trusted with", async ({ launch }) => {
  const examples = readExamples("check");
  // It is right about everything but to-dos, where it always says yes.
  const url = await localServer(
    (request, response) =>
      void json(request).then(({ messages }: any) => {
        const [question, label] =
          examples.find((row) => row.slice(2).every((text) => messages.at(-1).content.includes(text))) ?? [];
        const options = /exactly one of: (.*)/
          .exec(messages.map(({ content }: any) => content).join("\n"))?.[1]
          ?.split(", ");
        const content = options?.[label === "yes" || question === "todo" ? 0 : 1];
        response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] }));
      }),
  );
  const app = await launch({ env: { MEMEX_REMOTE_URL: `${url}/v1`, MEMEX_REMOTE_MODEL: "large", MEMEX_AUTO: "off" } });
  const main = await app.openMain("Settings");
  await main.getByRole("tab", { name: "Models" }).click();
  await expect(main.getByText("has not been checked yet")).toBeVisible();
  await main.getByLabel("Trust").click();
  await expect(main.getByText("got 78 of 84 examples right")).toBeVisible();
  const table = main.getByRole("table", { name: "The model’s check" });
  await expect(table.getByRole("row", { name: "to-do" })).toContainText(/6 of 12\s*Not asked/);
  await expect(table.getByRole("row", { name: "finding ideas" })).toContainText(/24 of 24\s*Counts/);
  await table.scrollIntoViewIfNeeded();
  await inspect(main, "settings-trust");
});
