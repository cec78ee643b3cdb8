<!-- @component What a recording is doing, and what it needs in order to become words. -->
<script lang="ts">
  import { clockTime } from "../../core/base/wording.ts";
  import { formatBytes } from "../../core/services/models/sizes.ts";
  import type { Work } from "../../electron/contract.ts";
  import { app } from "../ui/app.svelte.ts";
  import Hint from "../ui/Hint.svelte";
  import type { Voice } from "./voice.svelte.ts";
  import { call } from "../ui/bridge.ts";

  interface Props {
    voice: Voice;
    /** The first of the draft's recordings whose words are not in the text. */
    unheard: string | undefined;
    isPrivate: boolean;
    keys: string;
  }

  const { voice, unheard, isPrivate, keys }: Props = $props();
  const work = (name: string): Work | undefined => app.state.work.findLast((each) => each.name === name);
  const [downloading, transcribing] = $derived([work("model pull"), work("transcribe")]);
  const { model } = $derived(voice);
  const isWanted = $derived(voice.isListening || unheard !== undefined);

  async function download(): Promise<void> {
    await voice.download();
    if (unheard && voice.model.state === "ready") await voice.transcribe(unheard);
  }

  $effect(() => {
    void app.shown;
    if (unheard) void voice.checkModel();
  });
</script>

{#if voice.isListening || voice.phase === "closing"}
  <div class={["row bar", { live: voice.phase === "recording" }]}>
    <span class="dot"></span>
    <span class="state" aria-live="polite">{voice.phase === "opening" ? "Starting…" : "Recording"}</span>
    <span class="time" role="timer" aria-label="Length">{clockTime(voice.seconds)}</span>
    <span class="level grow" role="meter" aria-label="Level" aria-valuenow={Math.round(voice.level * 100)}>
      <span style:scale="{voice.level} 1"></span>
    </span>
    <Hint action={{ label: model.state === "ready" ? "Stop and transcribe" : "Stop", keys, run: () => voice.stop() }} />
  </div>
{:else if voice.phase === "transcribing"}
  {const isLong = $derived((transcribing?.total ?? 0) > 30)}
  <div class="row bar">
    <span class="state" aria-live="polite">Transcribing…</span>
    {#if isLong}<progress class="grow" aria-label="Transcribing" max={transcribing?.total} value={transcribing?.done}
      ></progress>
    {:else}<progress class="grow" aria-label="Transcribing"></progress>{/if}
    <button class="link" onclick={() => voice.cancel()}>Cancel</button>
  </div>
{:else if unheard && model.state === "ready"}
  <div class="row bar">
    <span class="grow muted">
      {#if isPrivate}A private recording is transcribed only if you ask.
      {:else if !voice.error}Save it now, and it is transcribed later.{/if}
    </span>
    <Hint action={{ label: "Transcribe now", keys: "Mod+Shift+R", run: () => voice.transcribe(unheard) }} />
  </div>
{/if}
{#if isWanted && model.state === "downloadable"}
  <div class="row bar">
    {#if downloading}
      <span class="state">{downloading.label}</span>
      <progress class="grow" aria-label={downloading.label} max={downloading.total ?? 1} value={downloading.done ?? 0}
      ></progress>
      <button class="link" onclick={() => call("app cancel work", { id: downloading.id })}>Cancel</button>
    {:else}
      <span class="grow muted">Turning speech into text takes a model, which runs on this computer.</span>
      <button onclick={download}>Download {formatBytes(model.bytes)}</button>
    {/if}
  </div>
{:else if isWanted && model.state === "unusable"}
  <p class="message warn">{model.problem.message} {model.problem.cure}</p>
{/if}
{#if voice.error}<p class="message bad" role="alert">{voice.error}</p>{/if}

<style>
  .bar {
    min-height: 28px;
    margin: 0 10px 8px 18px;
    font-size: 12.5px;
  }
  .dot {
    flex: none;
    width: 9px;
    height: 9px;
    border-radius: 50%;
    background: var(--muted);
  }
  .live .dot {
    background: var(--bad);
  }
  .state {
    flex: none;
    font-weight: 500;
  }
  .time {
    font-variant-numeric: tabular-nums;
  }
  .level {
    height: 6px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--line);
  }
  .level span {
    display: block;
    height: 100%;
    background: var(--accent);
    transform-origin: left;
  }
  .link {
    margin-right: 8px;
  }
  .message {
    margin: 0 10px 10px;
  }
</style>
