import { expect, test } from "vitest";
import { testSandbox } from "../../support/test-sandbox.ts";

const NOTES = {
  plain: "In C a pointer is an address, and a net catches fish. 2+2 is 4, +ok+ is struck.",
  plus: "C++17 writes a template once for each type.",
  sharp: "Records in C# are equal by their fields.",
  chord: "The song starts on F#.",
  blood: "My blood group is B+.",
  dotted: "The service runs on .NET 8.",
  web: "ASP.NET routes by convention.",
  shell: "Aliases go in ~/.bashrc",
  arabic: "ذهبت إلى المكتبة",
  bare: "هذا سوق كبير",
  hebrew: "הלכתי לספרייה",
};

test.each([
  ["C++", ["plus"]],
  ["c#", ["sharp"]],
  ["F#", ["chord"]],
  ["B+", ["blood"]],
  ["C ", ["plain"]],
  [".net", ["dotted", "web"]],
  ["net ", ["plain"]],
  ["bashrc", ["shell"]],
  ["ok ", ["plain"]],
  ["مكتبة", ["arabic"]],
  ["بالمكتبة", ["arabic"]],
  ["السوق", ["bare"]],
  ["ספרייה", ["hebrew"]],
])("%s finds %j", async (query, expected) => {
  const files = Object.fromEntries(Object.entries(NOTES).map(([name, text]) => [`${name}.txt`, text]));
  const { hits } = await (await testSandbox({ files, env: { MEMEX_SYNC: "off" } })).run("search", { query });
  expect(hits.map(({ title }) => title).sort()).toEqual(expected);
});
