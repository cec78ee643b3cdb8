// The laws that every operation obeys, on folders that are made at random from a fixed seed.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isProblem } from "../../../core/base/problem.ts";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import { taskSandbox } from "../../features/tasks/fixtures.ts";

const NOTES = "notes/notes.org";
const RUNS = { seed: Number(process.env.SEED ?? 25), numRuns: Number(process.env.RUNS ?? 60) };

const often = fc.boolean();
const seldom = fc.constantFrom(false, false, false, true);
const fact = fc.record({
  box: seldom,
  replaced: seldom,
  under: seldom,
  tagged: fc.constantFrom(false, false, false, false, false, true),
});
const task = fc.record({ done: often, body: often, attached: seldom, child: seldom, tagged: seldom });
const shape = fc.record({
  sections: fc.array(
    fc.record({ facts: fc.array(fact, { minLength: 1, maxLength: 3 }), child: often, tagged: seldom }),
    {
      minLength: 2,
      maxLength: 3,
    },
  ),
  projects: fc.array(fc.record({ tasks: fc.array(task, { minLength: 1, maxLength: 3 }), tagged: seldom }), {
    minLength: 2,
    maxLength: 3,
  }),
  spaced: often,
  windows: seldom,
  unfinished: seldom,
});

/** Every fact and entry has a word of its own, such as `w12x`, by which it is found again. */
function folderOf({ sections, projects, spaced, windows, unfinished }) {
  let count = 0;
  const word = () => `w${++count}x`;
  const [files, links, gap] = [{}, [], spaced ? [""] : []];
  const tag = (tagged) => (tagged ? " :@personal:" : "");
  const heading = (file, stars, after = "") => {
    const title = word();
    links.push(`[[file:${file}::*${title}][link]]`);
    return `${stars} ${title}${after}`;
  };
  const notes = sections.flatMap(({ facts, child, tagged }) => {
    const boxes = facts.filter(({ box }) => box).length;
    return [
      heading(NOTES, "*", (boxes > 0 ? ` [0/${boxes}]` : "") + tag(tagged)),
      ...gap,
      ...facts.flatMap(({ box, replaced, under, tagged: own }) => [
        `- ${box ? "[ ] " : ""}${word()}${own ? " @personal" : ""}`,
        ...(under ? [`  - ${word()}`] : []),
        ...(replaced ? [`  - Replaced [2026-04-01 Wed]: ${word()}`] : []),
      ]),
      ...gap,
      ...(child ? [heading(NOTES, "**"), "Prose.", ...gap] : []),
    ];
  });
  const tasks = projects.flatMap(({ tasks: steps, tagged }) => [
    heading("gtd.org", "*", ` [${steps.filter(({ done }) => done).length}/${steps.length}]${tag(tagged)}`),
    ...steps.flatMap(({ done, body, attached, child, tagged: own }) => {
      const line = heading("gtd.org", done ? "** DONE" : "** TODO", tag(own));
      if (attached) files[`data/ab/cd${count}/scan.png`] = Buffer.from([0x89, 0xff, 0, count]);
      return [
        line,
        ...(attached ? [":PROPERTIES:", `:ID: abcd${count}`, ":END:"] : []),
        ...(body ? ["Notes.", ...gap] : []),
        ...(child ? [heading("gtd.org", "*** TODO")] : []),
      ];
    }),
  ]);
  const saved = (lines) => {
    const text = unfinished ? lines.join("\n").trimEnd() : `${lines.join("\n")}\n`;
    return windows ? `\uFEFF${text.replaceAll("\n", "\r\n")}` : text;
  };
  const header = "#+TODO: TODO NEXT | DONE";
  return { ...files, [NOTES]: saved(notes), "gtd.org": saved([header, ...tasks]), "links.org": saved(links) };
}

function snapshot({ dir }) {
  const found = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = found.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(dir, path).replaceAll("\\", "/"), readFileSync(path, "latin1")]),
  );
}

function reset(box, files) {
  for (const name of readdirSync(box.dir)) rmSync(box.path(name), { recursive: true });
  for (const [file, content] of Object.entries({ "inbox.org": "#+TITLE: Inbox\n", ...files })) box.write(file, content);
}

/** Each line that holds a fact or a headline, with the words of all that goes with it. */
function placesIn(files) {
  return [NOTES, "gtd.org"].flatMap((file) => {
    const lines = files[file].replace("\uFEFF", "").split(/\r?\n/);
    const depth = (line) => (/^\*+ /.test(line) ? line.indexOf(" ") : /^ *- /.test(line) ? 10 + line.indexOf("-") : 99);
    return lines.flatMap((line, at) => {
      const [word] = /w\d+x/.exec(line) ?? [];
      const end = lines.findIndex((other, place) => place > at && depth(other) <= depth(line));
      const words = lines
        .slice(at, end < 0 ? undefined : end)
        .join()
        .match(/w\d+x/g);
      const kind = depth(line) >= 10 ? "fact" : file === NOTES ? (depth(line) === 1 ? "section" : "entry") : "task";
      return word ? { file, line: at + 1, at: `${file}:${at + 1}`, word, words, kind } : [];
    });
  });
}

async function confirmed(box, name, query, to) {
  const { candidates } = await box.run(name, { query, to });
  return box.run("confirm", { token: candidates[0].token });
}

async function typed(box, { file, line }, change) {
  const { id, text } = await box.run("editor open", { file, line });
  return (await box.run("editor save", { id, text: change(text) })).receipt;
}

const ALL = ["fact", "entry", "section", "task"];

/** An intent, the kinds of target that each of its commands takes, and the command. `to` names a section and a project. */
const INTENTS = {
  remove: [
    [ALL, (box, { at }) => confirmed(box, "forget", at)],
    [ALL, (box, { at }) => box.run("mend", { how: "delete", target: at })],
    [["task"], (box, { at }) => box.run("task delete", { tasks: [at] })],
    [["task", "entry", "section"], (box, place) => typed(box, place, () => "")],
  ],
  reword: [
    [ALL, (box, { at, word }) => confirmed(box, "edit", at, `${word} anew`)],
    [["task"], (box, { at, word }) => box.run("task rename", { tasks: [at], to: `${word} anew` })],
    [["section"], (box, { word }) => box.run("section rename", { section: word, to: `${word} anew` })],
    [["task", "entry", "section"], (box, place) => typed(box, place, (text) => text.replace(/w\d+x/, "$& anew"))],
  ],
  "move to a section": [
    [["fact", "entry"], (box, { at }, to) => confirmed(box, "refile", at, to.section)],
    [["fact", "entry", "task"], (box, { at }, to) => box.run("mend", { how: "section", target: at, to: to.section })],
  ],
  "move to a project": [[["task"], (box, { at }, to) => box.run("task move", { tasks: [at], to: to.project })]],
  reorder: [[["task"], (box, { at }, to) => box.run("task reorder", { tasks: [at], to: to.way })]],
  archive: [[["task"], (box, { at }) => box.run("task archive", { tasks: [at] })]],
  merge: [[["section"], (box, { word }, to) => box.run("section merge", { section: word, into: to.section })]],
  "make a task": [[["fact", "entry"], (box, { at }) => box.run("mend", { how: "task", target: at })]],
  "make a note": [[["fact", "entry", "task"], (box, { at }) => box.run("mend", { how: "note", target: at })]],
};

const REFUSALS = ["unchanged", "into-itself", "usage", "not-found"];

/** Runs `check` with a folder, a target in it, and the commands that carry out one intent on that target. */
async function forAll(intents, check) {
  const box = await taskSandbox({}, { env: { MEMEX_AUTO: "off" } });
  let applied = 0;
  const choices = fc.noBias(fc.tuple(fc.constantFrom(...intents), fc.nat(), fc.nat()));
  const property = fc.asyncProperty(shape, choices, async (parts, [intent, which, where]) => {
    const files = folderOf(parts);
    const places = placesIn(files);
    const fitting = places.filter(({ kind }) => INTENTS[intent].some(([kinds]) => kinds.includes(kind)));
    const place = fitting[which % fitting.length];
    const among = (names) => names[where % names.length];
    const named = (kind) => among([...places.filter((one) => one.kind === kind).map(({ word }) => word), "Fresh"]);
    const to = {
      section: named("section"),
      project: among([...files["gtd.org"].match(/(?<=^\* )w\d+x/gm), "Fresh"]),
      way: among(["up", "down", "first", "last"]),
    };
    const commands = INTENTS[intent]
      .filter(([kinds]) => kinds.includes(place.kind))
      .map(([, command]) => async () => {
        reset(box, files);
        const before = snapshot(box);
        const receipt = await command(box, place, to).catch((error) => {
          if (!isProblem(error, ...REFUSALS)) throw error;
        });
        if (receipt?.id) applied++;
        else expect(snapshot(box)).toEqual(before);
        return { id: receipt?.id, before, after: snapshot(box) };
      });
    await check({ box, intent, place, places, commands, one: among(commands) });
  });
  await fc.assert(property, { ...RUNS, endOnFailure: true });
  expect(applied).toBeGreaterThan(RUNS.numRuns / 2);
}

test("any operation followed by its undo restores the bytes", () =>
  forAll(Object.keys(INTENTS), async ({ box, one }) => {
    const { id, before } = await one();
    if (id) await box.run("undo", { id });
    expect(snapshot(box)).toEqual(before);
  }));

/** Each word's line and whether it is private, with every headline, in the Org files other than the one of links. */
function linesIn(box, files) {
  const docs = Object.keys(files)
    .filter((file) => /\.org(?:_archive)?$/.test(file) && !/links|privacy/.test(file))
    .map((file) => ({ file, doc: scanOrg(Buffer.from(files[file], "latin1").toString()) }));
  const lines = docs.flatMap(({ file, doc }) =>
    [null, ...doc.headlines].flatMap((headline) =>
      doc.text
        .slice(headline?.start ?? doc.start, headline?.end ?? doc.preambleEnd)
        .split(/\r?\n/)
        .filter((text) => /w\d+x/.test(text) && !text.startsWith(":ARCHIVE_"))
        .map((text) => ({
          word: /w\d+x/.exec(text)[0],
          // Cookies and the tag that keeps an entry private are what may follow from an operation.
          text: `${file} ${text.replace(/ \[\d+\/\d+\]/, "").replace(" :@personal:", "")}`,
          isPrivate: box.memex.privacy.covers(doc, headline),
        })),
    ),
  );
  return { docs, lines };
}

test("no other entry changes, and cookies, replaced facts, attachments, links and privacy stay right", () =>
  forAll(Object.keys(INTENTS), async ({ box, intent, place, one }) => {
    const { id, before, after } = await one();
    if (!id) return;
    const [was, is] = [linesIn(box, before), linesIn(box, after)];
    const others = ({ lines }) => lines.filter(({ word }) => !place.words.includes(word)).map(({ text }) => text);
    expect(others(is)).toEqual(others(was));

    const now = (word) => is.lines.filter((line) => line.word === word);
    for (const { word, text, isPrivate } of was.lines) {
      const isDissolved = intent === "merge" && word === place.word;
      if (intent !== "remove" && !isDissolved) expect(now(word)).toHaveLength(1);
      if (isPrivate) expect(now(word).filter((line) => !line.isPrivate)).toEqual([]);
      if (intent !== "remove" && text.includes("Replaced [")) expect(now(word)[0].text).toContain("Replaced [");
    }
    if (intent === "remove") expect(now(place.word)).toEqual([]);

    for (const { file, doc } of is.docs) {
      for (const headline of doc.headlines.filter(({ title }) => /\[\d+\/\d+\]/.test(title))) {
        const tasks = headline.children.filter(({ todo }) => todo);
        const boxes = doc.text.slice(headline.start, headline.end).match(/^- \[ \]/gm) ?? [];
        const countsTasks = tasks.length > 0 || (file === "gtd.org" && boxes.length === 0);
        const tally = countsTasks
          ? `[${tasks.filter(({ done }) => done).length}/${tasks.length}]`
          : `[0/${boxes.length}]`;
        expect(headline.title).toContain(tally);
      }
    }

    const orgText = is.docs.map(({ doc }) => doc.text).join();
    for (const file of Object.keys(before).filter((name) => name.endsWith(".png")))
      expect(file in after).toBe(new RegExp(`:ID: +ab${file.split("/")[2]}\\b`).test(orgText));

    const links = [before, after].map((files) => files["links.org"].match(/(?<=\[\[)[^\]]+/g));
    for (const [at, link] of links[1].entries()) {
      const [word] = /w\d+x/.exec(links[0][at]);
      if (now(word).length === 0 && intent === "remove") continue;
      const [, file, title] = /^file:(.*?)(?:::\*(.*))?$/.exec(link) ?? [];
      const docs = is.docs.filter((one) => !file || one.file === file).map(({ doc }) => doc);
      const fits = ({ title: own, drawer }) =>
        file ? own.replace(/ \[.*/, "") === title : drawer?.properties.some(({ value }) => `id:${value}` === link);
      const found = file && !title ? docs[0] : docs.flatMap(({ headlines }) => headlines).find(fits);
      expect(found, link).toBeDefined();
      if (now(word).length > 0) expect(found.title).toContain(word);
    }
  }));

test("the same intent gives the same files by whichever command", () =>
  forAll(["remove", "reword", "move to a section"], async ({ commands }) => {
    const results = [];
    // New IDs are random.
    for (const command of commands)
      results.push(JSON.stringify((await command()).after, null, 1).replaceAll(/[\da-f]{8}-[\da-f-]{27}/g, "ID"));
    for (const result of results) expect(result).toBe(results[0]);
  }));
