<script lang="ts">
  import { formatBytes } from "../../core/services/models/sizes.ts";
  import { call } from "../ui/bridge.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { download } from "./download.svelte.ts";
  import Line from "./Line.svelte";
  import Setting from "./Setting.svelte";

  const list = new LiveQuery(
    () => call("model list", {}),
    () => download.busy,
  );
  const models = $derived(list.value?.models.filter(({ role }) => role === "speech") ?? []);
  const chosen = $derived(models.find((model) => model.chosen));
  const options = $derived(
    Object.fromEntries([...models.map(({ name }) => [name.toLowerCase(), name]), ["none", "None"]]),
  );
</script>

<h2>Speech</h2>
<Setting
  key="MEMEX_SPEECH_MODEL"
  label="Speech model"
  help={chosen ? `${chosen.summary}.` : "Recordings are kept, with no transcript."}
  {options}
/>
{#if chosen?.downloadBytes && !chosen.installed}
  <Line label="Not downloaded" help="Recordings wait for it in the inbox.">
    {#snippet control(labelled)}
      <button
        {...labelled}
        aria-label="Download {formatBytes(chosen.downloadBytes ?? 0)} for speech"
        disabled={download.busy}
        onclick={() => download.start([chosen.name])}
      >
        Download {formatBytes(chosen.downloadBytes ?? 0)}
      </button>
    {/snippet}
  </Line>
{/if}
<Setting
  key="MEMEX_SPEECH_LANGUAGES"
  label="Languages you speak"
  help="Codes such as cs, en. With none, those of your notes and your system are preferred."
  placeholder="Any"
/>
<Setting
  key="MEMEX_RECORDINGS"
  label="Recordings"
  help="Once they are transcribed."
  options={{ keep: "Keep them as attachments", discard: "Delete them" }}
/>
