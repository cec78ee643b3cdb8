import * as z from "zod";
import { hidesPrivate } from "../../base/job.ts";
import { explain, Problem } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import type { Target } from "../../services/search/reader.ts";
import { isNoteFile, isDocument } from "../../vault/listing.ts";
import { command } from "../command.ts";
import { showHits, showLeftOut, showLinks, showShelf } from "./show.ts";

const place = {
  file: z.string().max(4096).optional().describe("a file, relative to the memex folder"),
  line: z.number().int().min(1).optional().describe("a line of the entry; without one, the whole file"),
  id: z.string().max(300).optional().describe("an entry's ID, in place of a file and line"),
};

function targetOf({ file, line, id }: z.output<z.ZodObject<typeof place>>): Target {
  if (id !== undefined) return { id };
  if (file !== undefined) return { file, line };
  throw new Problem("usage", "No note was named.", "Give a file or an ID.");
}

export const searchCommands = {
  search: command({
    summary: "Find entries, facts and tasks by their words and meaning",
    input: z.object({
      query: z.string().describe('words, "a phrase", tag:NAME, todo:STATE, in:PLACE, after:DAY, before:DAY'),
      limit: z.number().int().min(1).max(100_000).default(20).describe("the maximum number of hits (20)"),
      keyword: z.boolean().default(false).describe("search by words only, with no model"),
      recent: z.boolean().default(false).describe("give the newest notes for a blank query"),
    }),
    cli: { args: ["query"], words: true, queries: "query", hidden: ["recent"] },
    async run(memex, { query, ...options }, job) {
      const { pageNamed, search } = await import("../../services/search/search.ts");
      return { ...(await search(memex, query, options, job)), page: await pageNamed(memex, query, job) };
    },
    show: ({ hits, problems, page }) =>
      [showHits(hits), page && `${page} has a page: see \`memex page\`.`, showLeftOut(problems)]
        .filter(Boolean)
        .join("\n\n"),
    empty: { hits: [] },
  }),
  resurface: command({
    summary: "Show a few old notes, starting with those related to this week's work",
    input: z.object({ limit: z.number().int().min(1).max(20).default(3).describe("the maximum number of notes (3)") }),
    async run(memex, { limit }) {
      const { indexOf } = await import("../../services/search/index-thread.ts");
      return { hits: await indexOf(memex).call("resurface", memex.clock().getTime(), limit) };
    },
    show: ({ hits }) => (hits.length > 0 ? showHits(hits) : "No note is a month old yet."),
    empty: { hits: [] },
  }),
  read: command({
    summary: "Read one entry with all under it, or a whole file",
    input: z.object(place),
    cli: false,
    run: async (memex, input, job) =>
      (await import("../../services/search/search.ts")).read(memex, targetOf(input), job),
  }),
  "read source": command({
    summary: "Read an entry or a file as it is written, with what its file defines for it, for the window",
    input: z.object(place),
    cli: false,
    async run(memex, input, job) {
      // It has private entries in it, and what it cites may come from outside the folder.
      if (hidesPrivate(job)) throw new Problem("refused", "Only the window may read a note's source.", "Use `read`.");
      const { indexOf } = await import("../../services/search/index-thread.ts");
      return indexOf(memex).call("readSource", targetOf(input));
    },
  }),
  text: command({
    summary: "Print the text of a picture or a PDF in the memex",
    input: z.object({
      path: z.string().min(1).max(4096).describe("the file; relative to the memex folder, or absolute"),
    }),
    cli: { args: ["path"] },
    run: async (memex, { path }, job) => (await import("./text.ts")).textOf(memex, path, job),
    show: ({ file, text, remark }) => text || remark || `No text was found in ${file}.`,
    empty: { text: "" },
  }),
  resolve: command({
    summary: "Find the note, or else the file, in the folder that a link leads to",
    input: z.object({
      link: z.string().max(4096).describe("the link's target, such as id:…, file:a.org::*Title or *Title"),
      from: z.string().max(4096).describe("the file that contains the link"),
      wiki: z.boolean().default(false).describe("it is a wiki link in Markdown"),
    }),
    cli: false,
    async run(memex, { link: target, from, wiki }, job) {
      const link = { target, ...(wiki && { syntax: "wiki" as const }) };
      const { indexOf } = await import("../../services/search/index-thread.ts");
      const { linkedFile } = await import("../../notes/links/linked-file.ts");
      const file = hidesPrivate(job) ? null : await linkedFile(memex.vault, link, from);
      return { place: await indexOf(memex).call("resolve", link, from, hidesPrivate(job)), file };
    },
  }),
  neighbours: command({
    summary: "List the entries that link to one, and those that are about the same things",
    input: z.object({
      ...place,
      limit: z.number().int().min(1).max(100).default(8).describe("the maximum number of each"),
    }),
    cli: false,
    async run(memex, input, job) {
      const { indexOf } = await import("../../services/search/index-thread.ts");
      return indexOf(memex).call("neighbours", targetOf(input), input.limit, hidesPrivate(job));
    },
  }),
  links: command({
    summary: "List a note's links and backlinks, its unlinked mentions, and related notes",
    input: z.object({
      target: z.string().trim().min(1).max(4096).describe("an ID, FILE or FILE:LINE"),
      limit: z.number().int().min(1).max(500).default(20).describe("the maximum number of each (20)"),
    }),
    cli: { args: ["target"] },
    async run(memex, { target, limit }, job) {
      const { indexOf } = await import("../../services/search/index-thread.ts");
      const [, file, line] = /^(?:\.\/)?(.+?)(?::(\d+))?$/.exec(target) ?? [];
      const named =
        file && (isNoteFile(file) || isDocument(file))
          ? { file, line: line ? Number(line) : undefined }
          : { id: target.replace(/^id:/, "") };
      return indexOf(memex).call("neighbours", named, limit, hidesPrivate(job));
    },
    show: showLinks,
    empty: { links: [], backlinks: [], mentions: [], related: [] },
  }),
  library: command({
    summary: "Browse sections, notes, their subjects, the journal, tags, files or pages",
    input: z.object({
      shelf: z
        .enum(["sections", "notes", "subjects", "journal", "tags", "files", "pages"])
        .default("sections")
        .describe("sections, notes, subjects, journal, tags, files or pages"),
      inside: z.string().max(4096).optional().describe("list what one row holds: its FILE:LINE, tag or subject"),
      filter: z.string().max(500).default("").describe("words that a row must have"),
      limit: z.number().int().min(1).max(100_000).default(100).describe("the maximum number of rows (100)"),
    }),
    cli: { args: ["shelf", "inside"] },
    async run(memex, browsing, job) {
      if (hidesPrivate(job)) throw new Problem("refused", "Only the owner can browse the library.", "Search instead.");
      const index = (await import("../../services/search/index-thread.ts")).indexOf(memex);
      if (browsing.shelf !== "subjects") return index.call("browse", browsing);
      const themes = await (await import("../../services/search/embedding.ts")).themeVectors(memex, job);
      return index.call("browseSubjects", browsing, themes);
    },
    show: showShelf,
    empty: { rows: [] },
  }),
  "file tree": command({
    summary: "List every note, PDF and picture by its path, for the tree of files",
    input: z.object({}),
    cli: false,
    async run({ vault }, _input, job) {
      if (hidesPrivate(job)) throw new Problem("refused", "Only the owner can browse the library.", "Search instead.");
      const { files, pdfs, pictures } = await vault.list();
      return { files: [...files, ...pdfs, ...pictures].map(({ file }) => file) };
    },
  }),
  index: command({
    summary: "Bring the search caches up to date, vectors included",
    input: z.object({}),
    async run(memex, _input, job) {
      const { indexOf, updateIndex } = await import("../../services/search/index-thread.ts");
      const { embedBacklog } = await import("../../services/search/embedding.ts");
      await updateIndex(memex, job.progress, true);
      await indexOf(memex).readDocuments(job);
      const found = await memex.models.embedder();
      const embedded = found.state === "ready" ? await embedBacklog(memex, found.model, job) : 0;
      await indexOf(memex).call("tidy", true);
      const { entries, problems } = await indexOf(memex).call("census");
      problems.push(...indexOf(memex).unopened);
      return { entries, embedded, problems, reason: found.state === "unavailable" ? explain(found.problem) : null };
    },
    show: ({ entries, embedded, problems, reason }) =>
      [
        `Indexed ${counted(entries, "entry", "entries")} and embedded ${counted(embedded, "new passage", "new passages")}.`,
        ...(reason ? [`Search is by words only. ${reason}`] : []),
        ...problems.map((problem) => `Left out: ${problem.reason}`),
      ].join("\n"),
    empty: { entries: 0, embedded: 0 },
  }),
};
