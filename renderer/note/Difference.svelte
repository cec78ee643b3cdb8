<!-- @component One text, with what it removed from another struck out above what it added. -->
<script lang="ts">
  import { unifiedMergeView } from "@codemirror/merge";
  import { EditorState } from "@codemirror/state";
  import { EditorView } from "@codemirror/view";

  const THEME = EditorView.theme({
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "inherit", lineHeight: "1.6" },
    ".cm-content": { padding: "10px 0 30px" },
    ".cm-line, .cm-deletedChunk .cm-deletedLine": { position: "relative", padding: "0 14px 0 28px" },
    "&.cm-merge-b .cm-changedLine": { background: "var(--good-wash)" },
    "&.cm-merge-b .cm-changedText": { background: "none", color: "var(--good)", fontWeight: "600" },
    "& .cm-deletedChunk": { padding: "0", background: "var(--bad-wash)" },
    "&.cm-merge-b .cm-deletedChunk .cm-deletedText": {
      background: "none",
      color: "var(--bad)",
      textDecoration: "line-through",
    },
    ".cm-changedLine::before, .cm-deletedLine::before": { position: "absolute", left: "10px", fontWeight: "700" },
    ".cm-changedLine::before": { content: '"+"', color: "var(--good)" },
    ".cm-deletedLine::before": { content: '"−"', color: "var(--bad)" },
    "&.cm-editor .cm-collapsedLines::before, &.cm-editor .cm-collapsedLines::after": { content: "none" },
    "&.cm-editor .cm-collapsedLines": {
      margin: "4px 0",
      padding: "3px 28px",
      background: "var(--panel)",
      color: "var(--muted)",
      fontSize: "12px",
    },
  });

  const { before, after }: { before: string; after: string } = $props();

  function mount(host: HTMLElement): () => void {
    // The content security policy allows no <style>, and in a shadow root CodeMirror needs none.
    const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
    const view = new EditorView({
      root,
      parent: root,
      doc: after,
      extensions: [
        THEME,
        EditorView.lineWrapping,
        EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({ tabindex: "0", "aria-label": "The version’s text" }),
        unifiedMergeView({
          original: before,
          mergeControls: false,
          gutter: false,
          syntaxHighlightDeletions: false,
          diffConfig: { scanLimit: 5000, timeout: 500 },
          ...(before !== after && { collapseUnchanged: { margin: 3, minSize: 6 } }),
        }),
      ],
    });
    return () => view.destroy();
  }
</script>

<div {@attach mount}></div>

<style>
  div {
    flex: 1;
    min-height: 0;
  }
</style>
