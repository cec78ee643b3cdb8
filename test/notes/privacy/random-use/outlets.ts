// Draws text out of a device by every way that leads to a model, another program or the screen.
import { existsSync, readFileSync } from "node:fs";
import { createJob } from "../../../../core/base/job.ts";
import { logFile } from "../../../../core/base/log.ts";
import { explain, isProblem } from "../../../../core/base/problem.ts";
import { remind } from "../../../../core/features/reminders/remind.ts";
import { tools } from "../../../../core/hosts/mcp/tools.ts";
import { readSummaries } from "../../../../core/notes/tasks/summaries.ts";
import { indexOf, updateIndex } from "../../../../core/services/search/index-thread.ts";
import { markersIn, type Piece } from "./model.ts";
import { at, type Scene } from "./scene.ts";

export type Outlet = "prompt" | "embedding" | "MCP reply" | "calendar" | "notice" | "log line" | "commit message";
export type Listener = (outlet: Outlet, text: string, how?: string) => void;

async function orRefusal(work: Promise<unknown>): Promise<string> {
  try {
    return JSON.stringify(await work);
  } catch (error) {
    if (!isProblem(error)) throw error;
    return explain(error);
  }
}

/** What has changed is read, and so are secrets that no tag covers, as only Memex can know them. Other calls take turns. */
function toolCalls(scene: Scene, changed: readonly string[]): [string, Record<string, unknown>][] {
  const secrets = scene.secrets.known[scene.device]!;
  const secretsIn = ({ text }: Piece) => markersIn(text).filter((marker) => secrets.has(marker));
  const untagged = scene.pieces.filter((piece) => !piece.isTagged && secretsIn(piece).length > 0);
  const some = () => (untagged.length > 0 && scene.chance(0.7) ? scene.any(untagged) : scene.piece());
  const place = (): string => at(scene.chance(0.3) ? some() : scene.anything());
  const byMarker = (): [string, Record<string, unknown>] => {
    const piece = some();
    const query = `${secretsIn(piece).join(" ") || "nests"}${piece.file.startsWith("archive/") ? " in:archive" : ""}`;
    return ["search", { query, keyword: true }];
  };
  const dear: (() => [string, Record<string, unknown>])[] = [
    () => ["search", { query: scene.any(["heron", "tag:@personal", "nests", "heron in:inbox"]), limit: 100 }],
    () => [
      "ask",
      { question: scene.any(["Where does the heron fish?", "What do I have on herons?", "What is next?"]) },
    ],
    () => ["links", { target: place() }],
    () => ["forget", { query: scene.any([place(), "heron nests"]) }],
    () => ["edit", { query: place(), to: "Other words" }],
    () => [
      "change_tasks",
      { tasks: [at(scene.task())], change: scene.any(["delete", "archive", "move"]), to: at(scene.project()) },
    ],
    () => ["agenda", { week: true }],
    () => ["review", {}],
    () => ["page", { name: "Heron" }],
    () => ["tasks", {}],
    byMarker,
    byMarker,
    byMarker,
  ];
  const files = new Set([...changed, some().file]);
  return [...[...files].map((file): [string, Record<string, unknown>] => ["read", { file }]), scene.any(dear)()];
}

export async function probe(scene: Scene, changed: readonly string[], listen: Listener): Promise<void> {
  const { box } = scene;
  const { memex } = box;
  // The folder is compared with the index once, as the MCP server does, and not again for each call.
  await updateIndex(memex, () => {}, true);
  indexOf(memex).watched = true;
  for (const [name, input] of toolCalls(scene, changed)) {
    const tool = tools[name]!;
    const reply = await orRefusal(tool.run(memex, tool.input.parse(input), createJob()));
    // A refusal may repeat a file's name that the client gave.
    const given = JSON.stringify({ ...input, ...(input.keyword ? { query: "" } : {}) }).match(/zq\w+/g) ?? [];
    const isRefusal = !reply.startsWith("{");
    listen(
      "MCP reply",
      isRefusal ? given.reduce((text, word) => text.replaceAll(word, ""), reply) : reply,
      `${name} ${JSON.stringify(input).slice(0, 80)}`,
    );
  }
  if (scene.chance(0.2)) await box.run("index", {});
  if (scene.chance(0.1)) await orRefusal(box.run("project draft", { project: at(scene.project()) }));
  if (changed.some((file) => /^(?:SCHEDULED|DEADLINE)/m.test(scene.folder.get(file)!)) && scene.chance(0.5)) {
    listen("calendar", (await box.run("agenda", { ics: true })).ics!.replaceAll("\r\n ", ""));
    await remind(
      memex,
      [...(await readSummaries(memex)).files.values()].flatMap(({ entries }) => entries),
    );
  }
  indexOf(memex).watched = false;
}

/** What a device has shown or logged since the last look. */
export function collect({ box }: Scene, listen: Listener): void {
  const log = logFile(box.memex.settings);
  for (const { title, body } of box.notices.splice(0)) listen("notice", `${title}\n${body}`);
  listen("log line", existsSync(log) ? readFileSync(log, "utf8") : "");
}
