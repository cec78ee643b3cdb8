import { expect, onTestFinished, test } from "vitest";
import { fileInbox } from "../../../core/features/filing/run.ts";
import { createJob } from "../../../core/base/job.ts";
import { ARTICLE, articlePage, servePages } from "../../support/pages.ts";
import { scriptedChat } from "../../support/scripted-models.ts";
import { memexWith, NOTES, question } from "./setting.ts";

async function online(options: Parameters<typeof memexWith>[0] = {}) {
  const server = await servePages();
  onTestFinished(() => server.close());
  return { server, sandbox: await memexWith({ ...options, env: { MEMEX_FETCH: "all", ...options.env } }) };
}

const pointsOf = (text = "") => text.split("\n  - ").slice(1);

test("an article is filed as its title and link with sentences of its own, and only once", async () => {
  const { server, sandbox } = await online();
  const url = server.url("/article");
  const [row] = (await sandbox.run("note", { text: url })).filed;
  expect(sandbox.read(NOTES)).toContain(`- [[${url}][${ARTICLE.title}]] [[id:${row?.id}][source]]\n  - `);
  expect(pointsOf(row?.text)).toHaveLength(3);
  for (const point of pointsOf(row?.text)) expect(ARTICLE.paragraphs.join(" ")).toContain(point);
  expect((await sandbox.run("note", { text: url })).filed).toMatchObject([{ duplicate: true, text: row?.text }]);
  expect(server.requests).toHaveLength(1);
});

test("walls are marked, never summarised, and count as filed; the user's comment stays", async () => {
  const { server, sandbox } = await online();
  const urls = ["/paywall", "/login", "/consent", "/challenge", "/short", "/forbidden"].map((path) => server.url(path));
  const { filed, waiting } = await sandbox.run("note", { text: `reading about rice\n${urls.join("\n")}` });
  expect(waiting).toEqual([]);
  expect(filed[0]?.text).toBe("reading about rice");
  expect(filed.slice(1).map(({ text }) => /^\[\[.+\]\] ⚠ paywall\/incomplete$/.test(text))).toEqual(
    urls.map(() => true),
  );
});

test("links are not fetched for tasks, private notes, code or a private address", async () => {
  const { server, sandbox } = await online();
  const url = server.url("/article");
  for (const text of [`TODO read ${url}`, `${url} @personal`, `test it with \`curl ${url}\``])
    await sandbox.run("note", { text });
  const strict = await memexWith();
  expect(await strict.run("note", { text: `the printer is at ${url}` })).toMatchObject({
    filed: [{ text: `the printer is at ${url}` }],
    remarks: [expect.stringContaining("private address")],
  });
  expect(server.requests).toEqual([]);
});

test("a site that is down is tried again after longer and longer pauses", async () => {
  let now = new Date(2026, 3, 13).getTime();
  const { server, sandbox } = await online({ clock: () => new Date(now) });
  await sandbox.run("capture", { text: server.url("/down") });
  const beat = () => ((now += 1000), fileInbox(sandbox.memex, createJob({ automatic: true }), { pause: 1000 }));
  for (let beats = 0; beats < 7; beats++) expect((await beat()).waiting).toHaveLength(1);
  expect([server.requests.length, sandbox.notices.length]).toEqual([3, 1]);
  server.routes["/down"] = articlePage();
  expect((await beat()).filed[0]?.text).toContain(ARTICLE.title);
});

test("a page that mentions a private tag does not make its section private", async () => {
  const { server, sandbox } = await online();
  const paragraphs = ARTICLE.paragraphs.map((text) => `${text} Tag your cast iron pan rust notes with @personal.`);
  server.routes["/tags"] = articlePage({ title: "On @personal pans", paragraphs });
  expect((await sandbox.run("note", { text: server.url("/tags") })).filed).toHaveLength(1);
  expect(sandbox.read(NOTES)).not.toContain("@personal");
});

test("a capable model reads a long pasted article in pieces, and a point that strays gives way to its sentence", async () => {
  const names = ["Barley", "Millet", "Spelt", "Quinoa", "Teff", "Sorghum", "Farro", "Bulgur", "Kamut", "Amaranth"];
  const sentences = Array.from(
    { length: 120 },
    (_, at) => `${names[at % 10]} batch${at} softened${at} within ${at + 100} minutes.`,
  );
  const asked: string[] = [];
  const chat = scriptedChat((request) => {
    asked.push(question(request));
    const first = /\[1\] (.+)/.exec(question(request))?.[1] ?? "";
    const text = asked.length === 1 ? first.replace(" within", " in") : first.replace(/\d+ minutes/, "7 minutes");
    return JSON.stringify({
      section: "Cooking",
      points: [
        { sentence: 1, text },
        { sentence: 999, text: "Invented." },
      ],
    });
  });
  const sandbox = await memexWith({ chat });
  const [row] = (await sandbox.run("note", { text: `Soaking grains\n\n${sentences.join(" ")}` })).filed;
  expect(sentences.filter((sentence) => !asked.join().includes(sentence))).toEqual([]);
  expect(row?.text.startsWith("Soaking grains\n  - Barley batch0 softened0 in 100 minutes.")).toBe(true);
  expect(pointsOf(row?.text).length).toBeGreaterThan(2);
  for (const point of pointsOf(row?.text).slice(1)) expect(sentences).toContain(point);
});
