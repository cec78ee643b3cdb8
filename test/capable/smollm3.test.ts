import { expect, it } from "vitest";
import { devModels } from "../../build/dev-models.ts";
import { testSandbox } from "../support/test-sandbox.ts";

const files = {
  "notes/notes.org": "* Cooking\n\n- Basmati needs rinsing.\n\n* Bike\n\n- The saddle is 74 cm high.\n",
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

it("smollm3-3b files captures and distills logs as the capable tier", async () => {
  const sandbox = await testSandbox({ files, env: { ...(await devModels("smollm3-3b")) } });
  const note = async (text: string) => (await sandbox.run("note", { text })).filed;
  expect(await note("oh btw the rear derailleur cable is 1.1 mm, took me forever to find out")).toMatchObject([
    { section: "Bike", text: "The rear derailleur cable is 1.1 mm.", by: "smollm3-3b" },
  ]);
  expect(await note("polenta: whisk it into cold water first")).toMatchObject([
    { section: "Cooking", text: expect.stringMatching(/polenta/i) },
  ]);
  expect(await note("email the caterer about the menu")).toMatchObject([{ file: "gtd.org" }]);

  const { notes } = await sandbox.run("distill", {});
  expect(notes).toMatchObject([
    { action: "created", title: expect.stringMatching(/felt/i), by: "smollm3-3b" },
    { action: "created", title: expect.stringMatching(/flour|gravy/i) },
    { action: "appended", file: notes[0]?.file },
  ]);
});
