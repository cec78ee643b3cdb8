<!-- @component Wayland can report a hotkey as granted and never deliver it, so only pressing it tells. -->
<script lang="ts">
  import { keysLabel } from "../../electron/keys-label.ts";
  import { app } from "../ui/app.svelte.ts";
  import { onPush } from "../ui/bridge.ts";

  const { keys } = $derived(app.state.hotkeys.capture);
  let proven = $state("");
  $effect(() => onPush("hotkey", ({ name }) => name === "capture" && (proven = keys)));
</script>

{#if app.state.hotkeysFrom === "nowhere"}
  <p class="message accent" role="status">
    <b>This desktop does not let programs register hotkeys.</b> Give <code>memex show capture</code> and
    <code>memex show search</code> shortcuts in its own keyboard settings.
  </p>
{:else if keys}
  <p class="message {proven === keys ? 'good' : 'accent'}" role="status">
    {#if proven === keys}<b>It works.</b> Type a thought in the popup and press Enter, or Esc to put it away.
    {:else}<b>Press {keysLabel(keys, app.state.platform)} now</b> to check it. If nothing opens, give
      <code>memex show capture</code> a shortcut in your desktop’s own keyboard settings.{/if}
  </p>
{/if}
