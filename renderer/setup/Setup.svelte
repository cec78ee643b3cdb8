<script lang="ts">
  import icon from "../../build/icons/app.svg";
  import Adoption from "../settings/Adoption.svelte";
  import DownloadState from "../settings/DownloadState.svelte";
  import EmacsTips from "../settings/EmacsTips.svelte";
  import HotkeyCheck from "../settings/HotkeyCheck.svelte";
  import HotkeyField from "../settings/HotkeyField.svelte";
  import ModelChoice from "../settings/ModelChoice.svelte";
  import StartAtLogin from "../settings/StartAtLogin.svelte";
  import { provideValues } from "../settings/values.svelte.ts";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import Keys from "../ui/Keys.svelte";
  import { attempt } from "../ui/toast.svelte.ts";
  import WorkBar from "../ui/WorkBar.svelte";
  import FolderStep from "./FolderStep.svelte";
  import ModelCheck from "./ModelCheck.svelte";

  const STEPS = {
    folder: {
      number: 1,
      title: "Welcome to Memex",
      lead: "Press a hotkey, type, press Enter. Memex files it in plain Org files that stay yours.",
    },
    adopt: { number: 1, title: "Before Memex touches your notes", lead: "" },
    model: {
      number: 2,
      title: "Choose a model",
      lead: "It files your notes on this computer. You can capture while it downloads.",
    },
    hotkey: {
      number: 3,
      title: "Try the hotkey",
      lead: "Memex lives in the tray. This opens the capture popup from anywhere.",
    },
  };

  const values = provideValues();
  let step: keyof typeof STEPS = $state("folder");
  let hasChosenModel = $state(false);
  let heading: HTMLElement;
  const { number, title, lead } = $derived(STEPS[step]);

  $effect(() => {
    void [step, !!values.list.value];
    (document.querySelector<HTMLElement>("#folder input:enabled, #finish") ?? heading).focus();
  });
</script>

<main>
  <div class="stack page">
    <header class="row">
      <img src={icon} alt="" width="60" height="60" />
      <div class="grow">
        <p class="caption">Step {number} of 3</p>
        <h1 tabindex="-1" bind:this={heading}>{title}</h1>
        <p class="muted">{lead}</p>
      </div>
    </header>
    {#if step === "folder"}
      {#if values.list.value}<FolderStep done={() => (step = app.state.adopted ? "model" : "adopt")} />{/if}
      {#each app.state.work.filter(({ name }) => name === "clone") as work (work.id)}<WorkBar {work} />{/each}
    {:else if step === "adopt"}
      <Adoption done={() => (step = "model")} />
      <p><button class="link" onclick={() => (step = "folder")}>Choose another folder</button></p>
    {:else if step === "model"}
      <ModelChoice done={() => ([step, hasChosenModel] = ["hotkey", true])}>
        <button type="button" onclick={() => (step = "hotkey")}>Decide later</button>
        <span class="grow"></span>
        <button type="button" class="link" onclick={() => (step = "folder")}>Back</button>
      </ModelChoice>
    {:else}
      <HotkeyCheck />
      <HotkeyField name="capture" label="Capture hotkey" />
      <StartAtLogin />
      <details>
        <summary>Do you use Emacs?</summary>
        <div class="stack"><EmacsTips /></div>
      </details>
      <DownloadState />
      {#if hasChosenModel}<ModelCheck />{/if}
      <p class="row">
        <button id="finish" class="primary" onclick={() => attempt(() => call("setup finish", {}))}>Finish</button>
        <span class="grow"></span>
        <button class="link" onclick={() => (step = "model")}>Back</button>
      </p>
    {/if}
  </div>
  <button class="quit" onclick={() => call("app quit", {})}>Quit <Keys keys="Mod+Q" /></button>
</main>

<style>
  main {
    display: flex;
    flex: 1;
    overflow-y: auto;
  }
  .page {
    gap: 16px;
    width: 640px;
    margin: auto;
    padding: 24px 16px;
  }
  header {
    gap: 12px;
    margin: 0 0 6px -5px;
  }
  h1 {
    outline: 0;
    font-size: 21px;
    line-height: 1.3;
  }
  summary {
    font-weight: 500;
  }
  details .stack {
    padding-top: 8px;
  }
  .quit {
    position: fixed;
    bottom: 6px;
    left: 8px;
    border: 0;
    background: none;
    color: var(--muted);
    font-size: 12px;
  }
</style>
