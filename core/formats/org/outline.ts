import { inheritedTags, type OrgDocument, type PropertyDrawer } from "./document.ts";

interface OutlineHeadline {
  line: number;
  level: number;
  todo: string | null;
  done: boolean;
  priority: string | null;
  commented: boolean;
  title: string;
  tags: readonly string[];
  inherited: string[];
  properties: [string, string][];
  scheduled: string | null;
  deadline: string | null;
  closed: string | null;
}

export interface Outline {
  keywords: readonly string[];
  filetags: readonly string[];
  properties: [string, string][];
  headlines: OutlineHeadline[];
}

function pairs(drawer: PropertyDrawer | null): [string, string][] {
  return drawer?.properties.map(({ key, value }) => [key, value]) ?? [];
}

/** A document in the shape that test/support/outline.el prints, so that the two can be compared. */
export function outline(doc: OrgDocument): Outline {
  return {
    keywords: doc.keywords.all,
    filetags: doc.filetags,
    properties: pairs(doc.drawer),
    headlines: doc.headlines.map((headline) => ({
      line: headline.line,
      level: headline.level,
      todo: headline.todo,
      done: headline.done,
      priority: headline.priority,
      commented: headline.commented,
      title: headline.title,
      tags: headline.tags,
      inherited: inheritedTags(doc, headline),
      properties: pairs(headline.drawer),
      scheduled: headline.planning?.scheduled?.raw ?? null,
      deadline: headline.planning?.deadline?.raw ?? null,
      closed: headline.planning?.closed?.raw ?? null,
    })),
  };
}
