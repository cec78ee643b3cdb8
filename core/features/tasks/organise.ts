// What the user does to projects: move a task into one, add its next action, make it sequential.
import { isProblem, Problem } from "../../base/problem.ts";
import { ancestors } from "../../formats/org/document.ts";
import { formatEntry, stateLine } from "../../formats/org/format.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { withCookies } from "../../formats/splices/cookies.ts";
import { setProperties, setTags } from "../../formats/splices/headline.ts";
import { insertEntries, removeSubtree, subtreeText } from "../../formats/splices/insert.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { applySplices } from "../../formats/splices/splice.ts";
import type { Memex } from "../../notes/memex.ts";
import { isPlace, locate, type Located, type Target } from "../../notes/tasks/locate.ts";
import {
  childLevel,
  type Destination,
  destinationOf,
  findProject,
  insertTask,
  sectionOf,
} from "../../notes/tasks/place.ts";
import { isOpenTask, isSequential, missingKeyword, NEXT } from "../../notes/tasks/projects.ts";
import { followUp, type TaskReceipt } from "./state.ts";
import { labelFor } from "./upkeep.ts";

const UUID = /^(?:id:.+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;

/** A name that no project has yet gives a destination that is still to be made. */
async function locateDestination(memex: Memex, { target, key }: Target): Promise<() => Destination> {
  if (!isPlace(target) && !UUID.test(target)) {
    const project = { name: target, file: await findProject(memex, target) };
    return () => destinationOf(memex, project);
  }
  const read = await locate(memex, { target, key });
  return () => {
    const { source, headline } = read();
    return { source, parent: headline, name: headline.title };
  };
}

/** Like `locate`, and a project's name will do as well. */
export async function locateProject(memex: Memex, project: Target): Promise<() => Located> {
  const { source, parent } = (await locateDestination(memex, project))();
  if (parent) return locate(memex, { target: `${source.file}:${parent.line}` });
  return locate(memex, project).catch((error: unknown) => {
    if (!isProblem(error, "not-found")) throw error;
    throw new Problem("not-found", `There is no open project "${project.target}".`, "See `memex project list`.");
  });
}

/** An entry that is private only by where it stands takes the tag with it. */
function movedText({ privacy }: Memex, { source: { doc }, headline }: Located): string {
  const text = subtreeText(doc, headline, 1);
  if (!privacy.covers(doc, headline) || privacy.hasPrivateTag(doc.text.slice(headline.start, headline.end)))
    return text;
  const alone = scanOrg(text, doc.keywords);
  const tagged = alone.headlines.slice(0, 1).map((top) => setTags(alone, top, [...top.tags, PERSONAL_TAG]));
  return applySplices(text, tagged);
}

export async function moveTask(memex: Memex, task: Target, project: Target): Promise<TaskReceipt> {
  const [readTask, readDestination] = [await locate(memex, task), await locateDestination(memex, project)];
  let message = "";
  const action = await memex.writer.apply(() => {
    const [from, to] = [readTask(), readDestination()];
    const { source, headline } = from;
    const [title, section, sameFile] = [plainTitle(headline.title), sectionOf(to), source.file === to.source.file];
    message = `"${title}" is under ${section} already.`;
    if (sameFile && to.parent && to.parent.start === headline.parent?.start) return null;
    const inserted = insertTask(memex, to, movedText(memex, from), [source.doc.keywords]);
    const holders = to.parent ? [to.parent, ...ancestors(to.parent)] : [];
    const within = inserted.start > headline.start && inserted.start < headline.subtreeEnd;
    if (sameFile && (within || holders.some(({ start }) => start === headline.start))) {
      throw new Problem("into-itself", `"${title}" cannot move into itself.`, "Choose another project.");
    }
    message = `Moved "${title}" to ${to.parent || to.name === null ? "" : "the new project "}${section}.`;
    const parent = to.parent && sameFile ? source.doc.headlines[to.source.doc.headlines.indexOf(to.parent)] : null;
    const removed = [removeSubtree(headline), ...(sameFile ? [inserted] : [])];
    const changes = [
      ...(sameFile ? [] : [changeOf(to.source, withCookies(to.source.doc, [inserted], [to.parent]))]),
      changeOf(source, withCookies(source.doc, removed, [headline.parent, parent ?? null])),
    ];
    const hidden = memex.privacy.covers(to.source.doc, to.parent);
    const label = `gtd: move ${hidden ? "a private entry" : labelFor(memex, source.doc, headline)}`;
    return { kind: "gtd", label, changes, words: [message] };
  });
  return followUp(memex, action, message);
}

export async function setSequential(memex: Memex, project: Target, sequential: boolean): Promise<TaskReceipt> {
  const read = await locateProject(memex, project);
  const kind = sequential ? "sequential" : "not sequential";
  let message = "";
  const action = await memex.writer.apply(() => {
    const { source, headline } = read();
    const { doc } = source;
    const already = isSequential(headline, memex.settings.sequential) === sequential;
    message = `"${plainTitle(headline.title)}" is ${already ? `${kind} already` : `now ${kind}`}.`;
    if (already) return null;
    const tags = headline.tags.filter((tag) => tag !== "sequential");
    const splices = [
      ...(tags.length < headline.tags.length ? [setTags(doc, headline, tags)] : []),
      ...setProperties(doc, headline, { ORDERED: sequential ? "t" : "nil" }),
    ];
    const label = `gtd: make ${labelFor(memex, doc, headline)} ${kind}`;
    return { kind: "gtd", label, changes: [changeOf(source, splices)], words: [message] };
  });
  return followUp(memex, action, message);
}

/** Adds a NEXT ahead of the project's open tasks, since Emacs lets an ORDERED project be finished only in order. */
export async function addNextAction(
  memex: Memex,
  project: Target,
  text: string,
  drafted: boolean,
): Promise<TaskReceipt> {
  const read = await locateProject(memex, project);
  const { user, assistant } = memex.settings;
  let message = "";
  const action = await memex.writer.apply(() => {
    const { source, headline } = read();
    const { file, doc } = source;
    if (!doc.keywords.open.includes(NEXT)) throw missingKeyword(file, NEXT);
    const [now, before] = [memex.clock(), headline.children.find(isOpenTask)];
    const people = drafted ? { AUTHOR: assistant, ASSIGNED: user } : { AUTHOR: user };
    const entry = formatEntry(
      {
        level: before?.level ?? childLevel(headline),
        todo: NEXT,
        title: text,
        properties: { ID: memex.newId(), CREATED: inactiveStamp(now), ...people },
        log: [stateLine(NEXT, null, now)],
      },
      doc.keywords,
    );
    const splices = withCookies(doc, [insertEntries(doc, before?.start ?? headline.subtreeEnd, entry)], [headline]);
    message = `Added "${text}" to ${plainTitle(headline.title)} as NEXT.`;
    const label = `gtd: add a next action to ${labelFor(memex, doc, headline)}`;
    return { kind: "gtd", label, changes: [changeOf(source, splices)], words: [`${NEXT} ${text}`] };
  });
  return followUp(memex, action, message);
}
