// The app as users get it, with the 3B model. `npm run test:capable` runs it from the checkout and from the package.
import { readlinkSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "@playwright/test";
import { devModels } from "../../build/dev-models.ts";
import { DISTILL_NOW, test } from "../desktop/app.ts";
import { inspect } from "../desktop/inspect.ts";

const KNOWLEDGE = "* Cooking\n\n- Basmati needs rinsing.\n\n* Bike\n\n- The saddle is 74 cm high.\n";
const LOGS = {
  "daily/2026-03-01.org": `* Roof
Tried to nail felt in the cold and it cracked along every fold. Roofing felt has to be warm before it is unrolled, so leave it indoors overnight.
* Errands
Posted the parcel and bought stamps. Dentist moved to Friday.
`,
  "daily/2026-03-02.org":
    "* Dinner\nThe gravy was lumpy until I sieved it. Flour has to go into cold liquid first or it clumps.\n",
  "daily/2026-03-09.org":
    "* Shed roof\nCold roofing felt cracks when you unroll it, so always warm it indoors first.\n",
};

test("smollm3-3b files, distills and answers in the app", async ({ launch }) => {
  const app = await launch({ env: await devModels("smollm3-3b"), files: { "notes/notes.org": KNOWLEDGE } });
  const { sandbox, screen } = app;
  // The app checks a new model by itself, and until then files by the embedder alone.
  await expect.poll(async () => (await sandbox.run("model trust", {})).state).toBe("checked");
  expect(await sandbox.run("model trust", {})).toMatchObject({ tier: "capable", rephrases: true });

  await app.capture("oh btw the rear derailleur cable is 1.1 mm, took me forever to find out");
  await expect
    .poll(() => sandbox.read("notes/notes.org"))
    .toMatch(/^\* Bike\n[^*]*^- The rear derailleur cable is 1\.1 mm\./m);
  await expect.poll(() => screen.notifications().find((text) => text.includes("derailleur"))).toContain("Bike");
  await app.capture("polenta: whisk it into cold water first");
  await expect.poll(() => sandbox.read("notes/notes.org")).toMatch(/^\* Cooking\n[^*]*polenta/im);
  await app.capture("email the caterer about the menu");
  await expect.poll(() => sandbox.read("gtd.org")).toMatch(/^\*+ TODO email the caterer/im);

  const { MEMEX_TEST_APP } = process.env;
  const node = MEMEX_TEST_APP ? join(dirname(MEMEX_TEST_APP), "resources/node/node") : process.execPath;
  expect(readlinkSync(`/proc/${app.modelProcess()}/exe`)).toBe(realpathSync(node));

  for (const [file, text] of Object.entries(LOGS)) sandbox.write(file, text);
  await app.chooseInTray(DISTILL_NOW);
  await expect.poll(() => sandbox.git("log", "--format=%s").match(/^distill: /gm)?.length).toBeGreaterThanOrEqual(3);
  await expect.poll(async () => (await app.state()).work).toEqual([]);
  const notes = sandbox
    .git("ls-files", "notes")
    .split("\n")
    .filter((file) => file && file !== "notes/notes.org")
    .map((file) => sandbox.read(file));
  expect(notes).toHaveLength(2);
  expect(notes).toContainEqual(expect.stringMatching(/^#\+TITLE: .*felt[^]*^\* Insight from 2026-03-09/im));
  expect(notes).toContainEqual(expect.stringMatching(/^#\+TITLE: .*(?:flour|gravy)/im));

  const main = await app.openMain();
  await main.getByRole("combobox").fill("How thick is the derailleur cable?");
  await expect(main.getByRole("option", { selected: true })).toContainText("Ask your notes");
  await main.keyboard.press("Enter");
  const preview = main.getByRole("region", { name: "Preview" });
  await expect(main.getByRole("group", { name: "Sources" })).toContainText(/Bike.*derailleur cable/s);
  await expect(preview).toContainText("1.1 mm");
  await expect(preview).toContainText("smollm3-3b");
  await inspect(main, "capable-ask");
  expect((await app.state()).attention).toEqual([]);
});
