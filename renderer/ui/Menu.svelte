<!-- @component A context menu. It is drawn in the page, so that it follows actions which are still being worked out. -->
<script lang="ts">
  import { keysLabel } from "../../electron/keys-label.ts";
  import { app } from "./app.svelte.ts";
  import type { MenuRequest } from "./dialogs.svelte.ts";
  import { type Action, dispatch } from "./keys.ts";
  import { attempt } from "./toast.svelte.ts";

  const MARGIN = 6;

  const { menu, close }: { menu: MenuRequest; close: () => void } = $props();
  const actions = $derived(menu.actions().filter(({ unlisted }) => !unlisted));
  let chosen: string | null = $state(null);
  const index = $derived(actions.findIndex(({ label }) => label === chosen));
  let width = $state(0);
  let height = $state(0);
  const left = $derived(Math.max(MARGIN, menu.x + width + MARGIN > innerWidth ? menu.x - width : menu.x));
  const top = $derived(Math.max(MARGIN, Math.min(menu.y, innerHeight - height - MARGIN)));

  function run(action: Action): void {
    close();
    void attempt(action.run);
  }

  function onkeydown(event: KeyboardEvent): void {
    // Closing the menu must not hand the same key on to the view behind it.
    event.stopPropagation();
    const moveTo = (place: number) => () => {
      chosen = actions.at(place % actions.length)?.label ?? null;
      document.getElementById(`menu-${index}`)?.scrollIntoView({ block: "nearest" });
    };
    const isLetter = event.key.length === 1 && event.key !== " " && !event.ctrlKey && !event.metaKey && !event.altKey;
    const starts = ({ label }: Action): boolean => label.toLowerCase().startsWith(event.key.toLowerCase());
    const initial = isLetter ? [...actions.slice(index + 1), ...actions].find(starts) : undefined;
    const current = actions[index];
    const keys: Record<string, () => void> = {
      ArrowDown: moveTo(index + 1),
      ArrowUp: moveTo(Math.max(index, 0) - 1),
      Home: moveTo(0),
      End: moveTo(-1),
      Escape: close,
      Tab: close,
      ...(current && { Enter: () => run(current), " ": () => run(current) }),
      ...(initial && { [event.key]: moveTo(actions.indexOf(initial)) }),
    };
    const own = event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
    if (own) event.preventDefault();
    own?.();
    dispatch(
      event,
      actions.map((action) => ({ ...action, run: () => run(action) })),
    );
  }
</script>

<svelte:window onblur={close} onresize={close} />

<div class="backdrop" role="presentation" onpointerdown={close} onmousedown={(event) => event.preventDefault()}></div>
<div
  role="menu"
  tabindex="0"
  aria-label="Actions"
  aria-activedescendant={index < 0 ? undefined : `menu-${index}`}
  style:left="{left}px"
  style:top="{top}px"
  bind:offsetWidth={width}
  bind:offsetHeight={height}
  {onkeydown}
  onpointerleave={() => (chosen = null)}
  {@attach (element) => element.focus()}
>
  {#each actions as action, at (at)}
    {#if at > 0 && action.section !== actions[at - 1]?.section}<hr />{/if}
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
    <div
      id="menu-{at}"
      role="menuitem"
      class={["row", { chosen: at === index }]}
      onpointermove={() => (chosen = action.label)}
      onclick={() => run(action)}
    >
      <span class="grow cut">{action.label}</span>
      <span class="keys" aria-hidden="true">{keysLabel(action.keys, app.state.platform)}</span>
    </div>
  {/each}
</div>

<style>
  .backdrop,
  [role="menu"] {
    position: fixed;
    z-index: 10;
  }
  .backdrop {
    inset: 0;
  }
  [role="menu"] {
    width: max-content;
    min-width: 200px;
    max-width: min(380px, 100vw - 12px);
    max-height: calc(100vh - 12px);
    padding: 5px;
    overflow-y: auto;
    border: 1px solid var(--edge);
    border-radius: 9px;
    outline: 0;
    background: var(--raised);
    box-shadow: 0 8px 28px #0003;
    font-size: 13px;
    user-select: none;
  }
  [role="menuitem"] {
    gap: 24px;
    height: 22px;
    padding: 0 9px;
    border-radius: 5px;
  }
  .keys {
    color: var(--muted);
    font-size: 11.5px;
  }
  .chosen,
  .chosen .keys {
    background: var(--accent-fill);
    color: #fff;
  }
  .chosen {
    outline: 1px solid transparent;
  }
  hr {
    margin: 4px 9px;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
