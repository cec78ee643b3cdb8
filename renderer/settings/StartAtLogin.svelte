<script lang="ts">
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import Line from "./Line.svelte";

  const effort = new AsyncAction();

  async function toggle(box: HTMLInputElement): Promise<void> {
    await effort.run(() => call("login set", { on: box.checked }));
    box.checked = app.state.startAtLogin;
  }
</script>

<Line label="Start at login" help="Memex then waits in the tray, with no window." error={effort.error}>
  {#snippet control(labelled)}
    <input
      {...labelled}
      type="checkbox"
      checked={app.state.startAtLogin}
      onchange={(event) => toggle(event.currentTarget)}
    />
  {/snippet}
</Line>
