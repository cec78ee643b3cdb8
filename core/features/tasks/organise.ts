// What the user does to projects: add a next action, or make one sequential.
import { changeWithKeyword } from "../../notes/tasks/known-keywords.ts";
import { isProblem, Problem } from "../../base/problem.ts";
import { formatEntry, stateLine } from "../../formats/org/format.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { withCookies } from "../../formats/splices/cookies.ts";
import { setProperties, setTags } from "../../formats/splices/headline.ts";
import { insertEntries } from "../../formats/splices/insert.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import type { Memex } from "../../notes/memex.ts";
import type { TargetRef } from "../../notes/targets/resolve.ts";
import type { EntryTarget } from "../../notes/targets/target.ts";
import { locate } from "../../notes/tasks/locate.ts";
import { childLevel, locateDestination } from "../../notes/tasks/place.ts";
import { isOpenTask, isSequential, NEXT } from "../../notes/tasks/projects.ts";
import { followUp, type TaskReceipt } from "./state.ts";
import { labelFor } from "./upkeep.ts";

/** Like `locate`, and a project's name will do as well. */
export async function locateProject(memex: Memex, project: TargetRef): Promise<() => EntryTarget> {
  const { source, parent } = (await locateDestination(memex, project))();
  if (parent) return locate(memex, { target: `${source.file}:${parent.line}` });
  return locate(memex, project).catch((error: unknown) => {
    if (!isProblem(error, "not-found")) throw error;
    throw new Problem("not-found", `There is no open project "${project.target}".`, "See `memex project list`.");
  });
}

export async function setSequential(memex: Memex, project: TargetRef, sequential: boolean): Promise<TaskReceipt> {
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
    const label = `gtd: make ${labelFor(memex, source, headline)} ${kind}`;
    return { kind: "gtd", label, changes: [changeOf(source, splices)], words: [message] };
  });
  return followUp(memex, action, message);
}

/** Adds a NEXT ahead of the project's open tasks, since Emacs lets an ORDERED project be finished only in order. */
export async function addNextAction(
  memex: Memex,
  project: TargetRef,
  text: string,
  drafted: boolean,
): Promise<TaskReceipt> {
  const read = await locateProject(memex, project);
  const { user, assistant } = memex.settings;
  let message = "";
  const action = await memex.writer.apply(() => {
    const { source, headline } = read();
    const { doc } = source;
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
    const label = `gtd: add a next action to ${labelFor(memex, source, headline)}`;
    return {
      kind: "gtd",
      label,
      changes: [changeWithKeyword(memex, source, NEXT, splices)],
      words: [`${NEXT} ${text}`],
      summary: "Added as the next action",
    };
  });
  return followUp(memex, action, message);
}
