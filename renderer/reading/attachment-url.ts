import type { Link } from "./context.ts";

/** Where the main process serves the picture or the recording that a link leads to, if that is in the folder. */
export function attachmentUrl({ url, from, wiki }: Link): string {
  return `/attachment?${new URLSearchParams({ from, link: url, ...(wiki && { wiki: "1" }) })}`;
}
