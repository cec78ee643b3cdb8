<script lang="ts">
  import { tick } from "svelte";
  import { call } from "./bridge.ts";
  import { dialog, openMenu, pick } from "./dialogs.svelte.ts";
  import Hint from "./Hint.svelte";
  import { type Action, dispatch } from "./keys.ts";
  import { attempt } from "./toast.svelte.ts";

  const SHOWN = 3;

  /** The first actions are shown; all have their keys, and are listed under "More". */
  const {
    actions,
    note = "",
    waits = false,
    covers = false,
  }: {
    actions: readonly Action[];
    note?: string;
    waits?: boolean;
    /** Its view covers another, so it takes its keys before they reach the window, where that one listens. */
    covers?: boolean;
  } = $props();

  /** Keys that came before the rows that they were meant for. They act once those are here. */
  let early: string | null = $state(null);
  $effect(() => {
    if (waits || early === null) return;
    const keys = early;
    early = null;
    // The selection moves to the new rows first.
    void tick().then(() => guarded.find((action) => action.keys === keys)?.run());
  });

  /** Where a context menu is to open, once the actions are those of its row. */
  let menuAt: { clientX: number; clientY: number } | null = $state.raw(null);
  $effect(() => {
    if (waits || !menuAt) return;
    if (listed.length > 0) openMenu(menuAt, () => listed);
    menuAt = null;
  });

  export function showMenu({ clientX, clientY }: { clientX: number; clientY: number }): void {
    menuAt = { clientX, clientY };
  }

  function onkeydown(event: KeyboardEvent): void {
    if (dialog.question) return;
    const held = [...new Set(["Enter", ...actions.map(({ keys }) => keys)])].filter((keys) => keys !== "Esc");
    if (waits)
      dispatch(
        event,
        held.map((keys) => ({ label: "", keys, run: () => (early = keys) })),
      );
    dispatch(event, actions.length > 0 ? [...guarded, more] : []);
  }

  const guarded = $derived(actions.map((action) => ({ ...action, run: () => attempt(action.run) })));
  const listed = $derived(guarded.filter(({ unlisted }) => !unlisted));
  const close: Action = { label: "Close", keys: "Esc", run: () => call("app hide", {}) };
  const more: Action = {
    label: "More",
    keys: "Mod+K",
    run: async () =>
      (await pick({ title: "Actions", choices: listed.map((action) => ({ ...action, value: action })) }))?.run(),
  };
</script>

<svelte:window onkeydown={covers ? undefined : onkeydown} />
<svelte:body onkeydown={covers ? onkeydown : undefined} />

<footer class="row">
  <span class="grow cut muted small" role="status">{note}</span>
  {#each listed.slice(0, SHOWN) as action (action.keys)}<Hint {action} />{/each}
  {#if listed.length > SHOWN}<Hint action={more} />{:else if !actions.some(({ keys }) => keys === close.keys)}<Hint
      action={close}
    />{/if}
</footer>

<style>
  footer {
    flex: none;
    gap: 2px;
    height: 40px;
    padding: 0 8px 0 18px;
    border-top: 1px solid var(--line);
    container-type: inline-size;
  }
  @container (width < 600px) {
    footer > :global(button:not(:last-child) kbd) {
      display: none;
    }
  }
  @container (width < 440px) {
    footer > :global(button:nth-of-type(n + 2):not(:last-child)) {
      display: none;
    }
  }
</style>
