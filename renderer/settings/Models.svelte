<script lang="ts">
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import { attempt, say } from "../ui/toast.svelte.ts";
  import DownloadState from "./DownloadState.svelte";
  import ModelOffers from "./ModelOffers.svelte";
  import Line from "./Line.svelte";
  import ModelChoice from "./ModelChoice.svelte";
  import ModelTrust from "./ModelTrust.svelte";
  import Setting from "./Setting.svelte";
  import Speech from "./Speech.svelte";

  const effort = new AsyncAction();

  async function saveKey(field: HTMLInputElement): Promise<void> {
    await effort.run(() => call("remote key set", { key: field.value }));
    field.value = "";
  }

  async function reread(): Promise<void> {
    say({ text: await call("job run", { name: "distill", again: true }) });
  }
</script>

<h2>Chat model</h2>
<ModelChoice />
<ModelOffers />
<DownloadState />
<ModelTrust />
<Setting
  key="MEMEX_DISTILL"
  label="Distilled notes"
  help="Suggestions wait in Activity."
  options={{ auto: "Write the confident ones, suggest the rest", suggest: "Suggest them all" }}
/>
<Line label="Distill again" help="A better model may find ideas that were missed.">
  {#snippet control(labelled)}<button {...labelled} onclick={() => attempt(reread)}>Reread the logs</button>{/snippet}
</Line>
<Speech />
<h2>Server</h2>
<Setting
  key="MEMEX_REMOTE_URL"
  label="Address"
  help="Used only when the chat model is none, missing or failing."
  placeholder="http://localhost:8080/v1"
/>
<Setting key="MEMEX_REMOTE_MODEL" label="Model on the server" />
<Line label="Key" help="Kept by the system’s keychain, for this server only." error={effort.error}>
  {#snippet control(labelled)}
    <input
      {...labelled}
      type="password"
      placeholder={app.state.hasRemoteKey ? "Saved" : "None"}
      onchange={(event) => event.currentTarget.value && saveKey(event.currentTarget)}
    />
    {#if app.state.hasRemoteKey}<button onclick={() => effort.run(() => call("remote key set", { key: "" }))}>
        Forget
      </button>{/if}
  {/snippet}
</Line>
<h2>Advanced</h2>
<Setting
  key="MEMEX_EMBED_MODEL"
  label="Embedder"
  help="A catalogue name, a GGUF file, or none."
  placeholder="granite-multilingual"
  browse="gguf"
/>
<Setting key="MEMEX_RANK_MODEL" label="Ranker" help="A catalogue name, or none." placeholder="tinyroberta-squad2" />
<Setting
  key="MEMEX_MODEL_TIER"
  label="Tier"
  help="Setting it skips the check. A capable model may rephrase and choose."
  options={{ auto: "By the model’s check", small: "Small", capable: "Capable" }}
/>
<Setting key="MEMEX_THREADS" label="Threads" placeholder="Automatic" />
