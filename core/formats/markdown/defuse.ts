// Text from a user or a program must stay text in a Markdown note too. U+200B breaks syntax and shows nothing.

const ESCAPE = "\u200B";

// A heading, and a line that would make the one above it a heading.
const LINE_SYNTAX = /^[ \t]*(?=#{1,6}(?:[ \t]|$)|(?:=+|-+)[ \t]*$)/gm;
// What the Templater and Dataview plugins would run.
const CODE_SYNTAX = /<(?=%)|`(?=\$=)|(?:```|~~~)[ \t]*(?=dataviewjs)/g;

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** Lists, links, tags and closed blocks keep working. What is left open would swallow the rest of the note. */
export function escapeMarkdown(text: string): string {
  const unclosed = [
    count(text, /^[ \t]*```/gm) % 2 === 1 && /^[ \t]*(?=```)/gm,
    count(text, /^[ \t]*~~~/gm) % 2 === 1 && /^[ \t]*(?=~~~)/gm,
    count(text, /%%/g) % 2 === 1 && /%(?=%)/g,
    text.lastIndexOf("<!--") > text.lastIndexOf("-->") && /<(?=!--)/g,
  ].flatMap((pattern) => pattern || []);
  const escaped = [CODE_SYNTAX, ...unclosed].reduce(
    (result, pattern) => result.replaceAll(pattern, `$&${ESCAPE}`),
    text,
  );
  // Inside a block of code a line is text already.
  const parts = escaped.split(/(^[ \t]*```[^]*?^[ \t]*```)/m);
  return parts.map((part, at) => (at % 2 === 1 ? part : part.replaceAll(LINE_SYNTAX, `$&${ESCAPE}`))).join("");
}
