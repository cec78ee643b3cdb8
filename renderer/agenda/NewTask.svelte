<!-- @component The field for a new task. A listbox may hold no field, so it lies over a gap that the list leaves. -->
<script lang="ts">
  import { tick } from "svelte";
  import { call } from "../ui/bridge.ts";
  import { stampWords } from "../ui/dates.ts";
  import { isComposing } from "../ui/keys.ts";
  import { Query } from "../ui/query.svelte.ts";
  import { attempt } from "../ui/toast.svelte.ts";

  /** `on` is the day of its section. */
  const { on, add, close }: { on: string | undefined; add: (text: string) => Promise<void>; close: () => void } =
    $props();
  let text = $state("");
  const read = new Query(() => (text.trim() ? call("task preview", { text, on }) : undefined));
  const understood = $derived.by(() => {
    const { scheduled, deadline, recurrence, project, taken = [] } = read.value ?? {};
    return [
      scheduled && taken.length > 0 && stampWords(scheduled),
      deadline && `due ${stampWords(deadline)}`,
      recurrence && `then ${recurrence.words}`,
      project,
    ].filter(Boolean);
  });

  // Tasks that are typed quickly are added one after another, each below the last.
  let queue = Promise.resolve();

  /** The field is free for the next task at once. What cannot be added comes back into it. */
  function save(): Promise<void> {
    const typed = text.trim();
    text = "";
    const work = async (): Promise<void> => {
      try {
        if (typed) await add(typed);
      } catch (error) {
        text = `${typed} ${text}`.trimEnd();
        throw error;
      }
    };
    return (queue = queue.then(() => attempt(work)));
  }

  async function finish(): Promise<void> {
    await save();
    if (text === "") close();
  }

  function onkeydown(event: KeyboardEvent): void {
    // The view's keys act on the chosen row, which is not what is being typed.
    event.stopPropagation();
    if (isComposing(event)) return;
    if (event.key === "Escape") text = "";
    if (event.key === "Escape" || event.key === "Enter") void (text.trim() ? save() : finish());
  }
</script>

<div class="row">
  <span class="box"></span>
  <input
    class="bare grow"
    aria-label="New task"
    placeholder="New task"
    bind:value={text}
    {onkeydown}
    onblur={() => document.hasFocus() && queueMicrotask(finish)}
    {@attach (input) => void tick().then(() => input.focus())}
  />
  <span class="cut small" role="status">{understood.join(" · ")}</span>
</div>

<style>
  div {
    position: fixed;
    inset: anchor(top) anchor(right) anchor(bottom) anchor(left);
    gap: 9px;
    padding: 0 10px 0 9px;
    border: 1px solid var(--accent);
    border-radius: 6px;
    background: var(--raised);
    position-anchor: --new-task;
    position-visibility: anchors-visible;
  }
  .box {
    flex: none;
    width: 14px;
    height: 14px;
    border: 1px solid var(--edge);
    border-radius: 4px;
  }
  input.bare.bare.bare {
    min-height: 0;
    border-radius: 0;
    font-size: inherit;
  }
  .small {
    max-width: 45%;
    color: var(--accent);
  }
</style>
