<script lang="ts">
  import { app, shortPath } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import { say } from "../ui/toast.svelte.ts";
  import Line from "./Line.svelte";
  import { useValues } from "./values.svelte.ts";

  /** `prepare` settles the folder to clone into. */
  const { prepare, done }: { prepare?: () => Promise<void>; done?: () => void } = $props();
  const [values, effort] = [useValues(), new AsyncAction()];
  let url = $state("");
  let second = $state(true);

  async function clone(): Promise<void> {
    await prepare?.();
    const auto = values.of("MEMEX_AUTO");
    // Automation is paused first, so that it cannot start on the inbox as soon as that arrives.
    if (second) await values.save("MEMEX_AUTO", "off");
    try {
      await call("clone", { url });
    } catch (error) {
      if (second) await call("settings set", { key: "MEMEX_AUTO", value: auto });
      throw error;
    }
    say({ text: `Your memex is in ${shortPath(app.state.dir)}.` });
    done?.();
  }
</script>

<form class="stack" onsubmit={(event) => (event.preventDefault(), effort.run(clone))}>
  <Line label="Clone from" help="Its git remote. The memex folder here must be new or empty." error={effort.error}>
    {#snippet control(labelled)}<input
        {...labelled}
        bind:value={url}
        placeholder="git@example.org:me/notes.git"
      />{/snippet}
  </Line>
  <Line label="Another computer files my notes" help="Pauses automation here, so that nothing is done twice.">
    {#snippet control(labelled)}<input {...labelled} type="checkbox" bind:checked={second} />{/snippet}
  </Line>
  <p>
    <button class={{ primary: !!done }} disabled={!url.trim() || effort.busy}>
      {effort.busy ? "Cloning…" : "Clone"}
    </button>
  </p>
</form>
