<!-- @component Opens a draft and loads the editor, whose libraries no other view needs. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { explain } from "../../core/base/problem.ts";
  import type { Opened } from "../../core/features/editing/editing.ts";
  import type Editor from "../editor/Editor.svelte";
  import { call } from "../ui/bridge.ts";
  import type { Action } from "../ui/keys.ts";
  import { openDraft } from "./drafts.ts";
  import type { LineRange, NoteStop } from "./trail.svelte.ts";

  const props: { stop: NoteStop; early: () => string; onsettled: () => void } = $props();
  const { stop, early, onsettled } = untrack(() => ({ ...props }));
  let editor: Editor | undefined = $state();
  let isGone = false;
  $effect(() => () => (isGone = true));

  async function load(): Promise<{ Loaded: typeof Editor; opened: Opened; release: () => void }> {
    const { file, line, part, draft } = stop;
    const opening = openDraft((inUse) =>
      draft
        ? call("editor resume", { id: draft })
        : call("editor open", { file, line: part ? line : undefined, inUse }),
    );
    const [{ default: Loaded }, { opened, release }] = await Promise.all([import("../editor/Editor.svelte"), opening]);
    title = opened.whole ? null : opened.title;
    // The user went on before the editor came, and its note would stay withheld from models and MCP.
    if (isGone && opened.text === opened.original) await call("editor discard", { id: opened.id }).finally(release);
    else if (isGone) release();
    return { Loaded, opened, release };
  }
  let title: string | null = $state(null);
  const loading = load();
  loading.catch(onsettled);

  /** Null if the whole note is being edited. */
  export function partTitle(): string | null {
    return title;
  }

  export function linesInView(): LineRange | null {
    return editor?.linesInView() ?? null;
  }

  export async function finish(): Promise<boolean> {
    return editor?.finish() ?? true;
  }

  export function status(): string {
    return editor?.status() ?? "";
  }

  export function actions(): Action[] {
    return editor?.actions() ?? [];
  }
</script>

{#await loading then { Loaded, opened, release }}
  <Loaded bind:this={editor} {opened} caret={stop.caret} {early} onreleased={release} />
{:catch error}
  <p class="message bad" role="alert">{explain(error)}</p>
{/await}

<style>
  p {
    margin: 20px var(--margin) auto;
  }
</style>
