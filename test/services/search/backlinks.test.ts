import { expect, it } from "vitest";
import { testSandbox } from "../../support/test-sandbox.ts";

it("backlinks come from every form of link, and only from those that lead here", async () => {
  const files = {
    "bees.org": ":PROPERTIES:\n:ID: bees\n:END:\n#+title: Beekeeping\n* Smoke\n",
    "property.org": "* Mites\n:PROPERTIES:\n:TOPIC: [[id:bees][the hobby]]\n:END:\n",
    "plain.org": "* Swarms\nSee id:bees.\n",
    "roam.org": "* Wax\n[[roam:Beekeeping]]\n",
    "heading.org": "* Fuel\n[[./bees.org::*Smoke]]\n",
    "code.org": "* Syntax\n=[[id:bees]]=\n",
    "people/20240102T090000--ines.md": "---\naliases: [The baker]\n---\nBakes.\n",
    "denote.md": "[her](denote:20240102T090000)\n",
    "wiki.md": "[[people/20240102T090000--ines|her]]\n",
    "matter.md": '---\nwho: "[[The baker]]"\n---\nRye.\n',
    "other.md": "[[elsewhere/20240102T090000--ines]]\n",
  };
  const sandbox = await testSandbox({ files });
  const backlinks = async (target) => (await sandbox.run("links", { target })).backlinks.map(({ file }) => file).sort();
  expect(await backlinks("bees.org")).toEqual(["heading.org", "plain.org", "property.org", "roam.org"]);
  expect(await backlinks("bees.org:5")).toEqual(["heading.org"]);
  expect(await backlinks("people/20240102T090000--ines.md")).toEqual(["denote.md", "matter.md", "wiki.md"]);
});
