// "Who is Priya?" and "What do I know about Lisbon?" are answered by the page on that name, with no model.
import { hidesPrivate, type Job } from "../../base/job.ts";
import type { Memex } from "../../notes/memex.ts";
import { indexOf, updateIndex } from "../../services/search/index-thread.ts";
import { itemsOf, type PageItem } from "../../services/search/page.ts";
import type { Answer, Citation } from "./answer.ts";
import { topicOf } from "./overview.ts";
import type { Wording } from "./wording.ts";

const WHO_IS = /^(?:who(?: is| was| are|['’]s)|kdo (?:je|byla?)|wer (?:ist|war)) (.+?)(?: again)?[?.! ]{0,5}$/i;
const MAX_ITEMS = 8;
const MAX_MENTIONS = 4;

function citationOf({ id: _id, kind, key: _key, private: _private, marks, ...item }: PageItem): Citation {
  const title = kind === "fact" ? (item.path.at(-1) ?? item.title) : item.title;
  return { ...item, title, role: "answer", marks: [], highlights: marks, matchLine: item.quoteLine, replaced: null };
}

/** Null unless the question asks for all about a name whose page has a fact, a task or a note of its own. */
export async function pageAnswer(memex: Memex, question: string, wording: Wording, job: Job): Promise<Answer | null> {
  const who = WHO_IS.exec(question)?.[1];
  const typed = who ?? topicOf(question);
  if (!typed) return null;
  const index = indexOf(memex);
  if (!index.ready) await updateIndex(memex, job.progress, false);
  const name = await index.call("pageNamed", typed, true);
  if (name === null) return null;
  const request = {
    name: typed,
    limit: MAX_ITEMS,
    hidePrivate: true,
    hideCredentials: hidesPrivate(job),
    filedOnly: true,
  };
  const page = await index.call("page", request);
  // With only logs to go by, the passages that fit the question say more than the newest ones.
  if (page.notes.length + page.facts.length + page.tasks.length === 0) return null;
  const items = itemsOf({ ...page, timeline: page.timeline.slice(0, MAX_MENTIONS) });
  const lines = items.map((item) => {
    const words = [item.todo, item.lead, item.text].filter(Boolean).join(" ");
    return `- ${words}${item.date && page.timeline.includes(item) ? ` (${item.date})` : ""}`;
  });
  const isCut = page.more || page.timeline.length > MAX_MENTIONS;
  const answer = [wording.onTopic, ...lines, ...(isCut ? [wording.more] : [])].join("\n");
  return { covered: true, answer, citations: items.map(citationOf), kind: "overview", by: null };
}
