import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { testModels } from "../support/models.ts";
import { DISTILL_NOW, test } from "./app.ts";
import { inspect } from "./inspect.ts";

const LOG = `* Spanish
:PROPERTIES:
:ID:       3f2a6c1e-0000-4000-8000-000000000001
:END:

Bought stamps on the way home. I realised that short daily reviews make vocabulary stick far better than one long weekly session.

* Doctor :@personal:

I learned that zanzibar pills always work better when taken with food.
`;

test("a note goes from the hotkey to its section, and a log from the tray to a note that search finds", async ({
  launch,
}) => {
  const app = await launch({ env: await testModels() });
  const { sandbox, screen } = app;
  const slowly = expect.configure({ timeout: 10 * 60_000 });

  await app.capture("so apparently you should toast risotto rice for 2 minutes before adding the stock");
  await slowly
    .poll(() => sandbox.git("show", "HEAD:notes/notes.org"))
    .toMatch(/^\* .+\n[^]*^- .*risotto rice for 2 minutes.*\[\[id:/im);
  expect(sandbox.git("log", "--format=%s")).toMatch(/^note: /m);
  expect(sandbox.read("inbox.org")).not.toContain("risotto");
  const filed = sandbox.read("notes/notes.org");
  expect(filed).not.toContain("so apparently");
  const section = /^\* (.+)/m.exec(filed)?.[1] ?? "no section";
  await expect.poll(() => screen.notifications().find((text) => text.includes("risotto rice"))).toContain(section);

  // The model has a process of its own, whose death the app survives.
  const modelProcess = () => app.modelProcess();
  const pid = modelProcess();
  expect(pid).toBeDefined();
  process.kill(Number(pid), "SIGKILL");
  await expect.poll(modelProcess).not.toBe(pid);

  sandbox.write("daily/2026-04-13.org", LOG);
  const begun = async () =>
    sandbox.has("archive/distilled.org") || (await app.state()).work.some(({ name }: any) => name === "distill");
  await app.chooseInTray(DISTILL_NOW);
  await expect.poll(begun).toBe(true);
  const written = () =>
    readdirSync(sandbox.path("notes")).filter((name) => name !== "notes.org" && !name.startsWith("."));
  await slowly.poll(() => sandbox.git("log", "--format=%s")).toMatch(/^distill: /m);
  expect(written()).toEqual([expect.stringMatching(/^[a-z]+(?:_[a-z]+)+\.org$/)]);
  const note = sandbox.read(`notes/${written()[0]}`);
  expect(note).toMatch(
    /^:PROPERTIES:\n:ID: +[\da-f-]{36}\n:CREATED: +\[\d{4}-\d\d-\d\d \w{3} \d\d:\d\d\]\n:AUTHOR: +Memex\n/,
  );
  expect(note).toMatch(/#\+begin_quote\n.*short daily reviews make vocabulary stick.*\n#\+end_quote/);
  expect(note).toContain("Source: [[id:3f2a6c1e-0000-4000-8000-000000000001]");
  expect(sandbox.read("daily/2026-04-13.org")).toBe(LOG);

  const main = await app.openMain();
  screen.xdotool("type", "vocabulary reviews");
  await expect(main.getByRole("combobox")).toHaveValue("vocabulary reviews");
  await expect(main.getByRole("option", { name: "Ask your notes" })).toBeVisible();
  const title = /#\+TITLE: (.+)/.exec(note)?.[1] ?? "no title";
  await main.getByRole("option", { name: title }).filter({ hasNotText: "2026-04-13" }).first().click();
  const preview = main.getByRole("region", { name: "Preview" });
  await expect(preview.getByRole("heading", { level: 2 })).toHaveText(title);
  await preview.getByRole("link", { name: "2026-04-13" }).first().click();
  await expect(preview).toContainText("Bought stamps");

  await main.getByRole("combobox").fill("How long should risotto rice be toasted?");
  await expect(main.getByRole("option", { selected: true })).toContainText("Ask your notes");
  await main.keyboard.press("Enter");
  await slowly(preview).toContainText("2 minutes");
  await expect(main.getByRole("group", { name: "Sources" })).toContainText(/risotto.*2 minutes|2 minutes.*risotto/i);
  await inspect(main, "ask");
});
