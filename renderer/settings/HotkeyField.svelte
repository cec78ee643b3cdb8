<script lang="ts">
  import type { HotkeyName } from "../../electron/contract.ts";
  import { keysLabel } from "../../electron/keys-label.ts";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import { keyName } from "../ui/keys.ts";
  import Line from "./Line.svelte";

  const REACH = {
    system: "Works in every program.",
    portal: "Your desktop’s keyboard settings can override this.",
    nowhere: "Has no effect on this desktop.",
  };

  const { name, label }: { name: HotkeyName; label: string } = $props();
  const effort = new AsyncAction();
  let recording = $state(false);

  const { keys, taken } = $derived(app.state.hotkeys[name]);
  const shown = $derived(keys ? keysLabel(keys, app.state.platform) : "None");
  const help = $derived(
    recording ? "Esc keeps the old keys, and Backspace removes them." : REACH[app.state.hotkeysFrom],
  );

  function onkeydown(event: KeyboardEvent): void {
    if (!recording || event.key === "Tab") return;
    event.preventDefault();
    if (/^(?:Control|Alt|AltGraph|Shift|Meta|Super|OS)$/.test(event.key)) return;
    const key = keyName(event)
      .replace(/^Arrow/, "")
      .replace(/^\+$/, "Plus");
    const held = [
      event.metaKey && (app.state.platform === "darwin" ? "Command" : "Super"),
      event.ctrlKey && "Control",
      event.altKey && "Alt",
    ].filter(Boolean);
    if (held.length === 0 && !/^(?:Esc|Backspace|F\d+)$/.test(key)) {
      effort.error = "Hold a modifier other than Shift too, or these keys could no longer be typed.";
      return;
    }
    recording = false;
    const wanted = [...held, ...(event.shiftKey ? ["Shift"] : []), key].join("+");
    if (wanted === "Esc") effort.error = "";
    else void effort.run(() => call("hotkey set", { name, keys: wanted === "Backspace" ? "" : wanted }));
  }

  $effect(() => {
    if (!recording) return;
    void call("hotkey record", { on: true });
    return () => void call("hotkey record", { on: false });
  });
</script>

<Line
  {label}
  {help}
  error={effort.error || (taken && !recording ? `${shown} is taken by another program. Choose other keys.` : "")}
>
  {#snippet control(labelled)}
    <button
      {...labelled}
      class={["grow", { accent: recording }]}
      aria-label="{label}: {shown}"
      aria-pressed={recording}
      onclick={() => (recording = !recording)}
      onblur={() => (recording = false)}
      {onkeydown}
    >
      {recording ? "Press the new keys…" : shown}
    </button>
  {/snippet}
</Line>
