// CodeMirror's Markdown, told where a note's properties are.
import { markdown, markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import type { MarkdownConfig } from "@lezer/markdown";

/** Without it, the properties would read as a heading. */
const frontMatter: MarkdownConfig = {
  defineNodes: [{ name: "FrontMatter", block: true }],
  parseBlock: [
    {
      name: "FrontMatter",
      before: "HorizontalRule",
      parse(context, line) {
        if (context.lineStart !== 0 || line.text !== "---") return false;
        let end = 3;
        for (let isOpen = true; context.nextLine() && isOpen;) {
          end = context.lineStart + line.text.length;
          isOpen = !/^(?:---|\.\.\.)$/.test(line.text);
        }
        context.addElement(context.elt("FrontMatter", 0, end));
        return true;
      },
    },
  ],
};

const STYLE = HighlightStyle.define([
  { tag: tags.strong, class: "bold" },
  { tag: tags.emphasis, class: "italic" },
  { tag: tags.strikethrough, class: "struck" },
  { tag: [tags.link, tags.url], class: "link" },
  { tag: tags.monospace, class: "mono" },
  { tag: [tags.processingInstruction, tags.quote, tags.contentSeparator], class: "syntax" },
]);

export const markdownSupport: Extension = [
  markdown({ base: markdownLanguage, extensions: frontMatter, addKeymap: false, completeHTMLTags: false }),
  syntaxHighlighting(STYLE),
];
