// What a page holds. The window imports this too.
import type { Range } from "./highlight.ts";
import type { Hit } from "./hit.ts";

export interface Quote {
  /** As it reads. Sentences that do not stand together have an ellipsis between them. */
  readonly text: string;
  /** Its first sentence, exactly as the file has it, and the line of that. */
  readonly quote: string;
  readonly quoteLine: number;
  /** Its list's lead-in, or its table's header. */
  readonly lead: string;
}

/** Every text is plain: a window must show it as text, never as markup. */
export interface PageItem
  extends Quote, Pick<Hit, "file" | "line" | "id" | "kind" | "title" | "path" | "date" | "todo" | "private" | "page"> {
  /** Where `text` has the name. */
  marks: Range[];
  /** What `page split` knows it by. */
  key: string;
}

export interface Page {
  name: string;
  /** The names that were merged into it. */
  aliases: string[];
  /** Longer names among its mentions, and those that were split from it. */
  related: string[];
  /** The notes and headlines that have the name for their title. */
  notes: PageItem[];
  /** None that was replaced. */
  facts: PageItem[];
  /** Open ones. */
  tasks: PageItem[];
  /** All other mentions: the newest first, and then those with no date. */
  timeline: PageItem[];
  /** The limit left something out. */
  more: boolean;
}

/** In the order in which they are shown. */
export const PAGE_PARTS = [
  ["notes", "Notes"],
  ["facts", "Facts"],
  ["tasks", "Open tasks"],
  ["timeline", "Timeline"],
] as const;

export function itemsOf({
  notes,
  facts,
  tasks,
  timeline,
}: Pick<Page, "notes" | "facts" | "tasks" | "timeline">): PageItem[] {
  return [...notes, ...facts, ...tasks, ...timeline];
}
