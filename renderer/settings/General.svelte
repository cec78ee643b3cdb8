<script lang="ts">
  import { keysLabel } from "../../electron/keys-label.ts";
  import { app } from "../ui/app.svelte.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import { changeLayout } from "../ui/layout.svelte.ts";
  import { ZOOMS, zoomWords } from "../ui/zoom.ts";
  import Clipping from "./Clipping.svelte";
  import HotkeyCheck from "./HotkeyCheck.svelte";
  import HotkeyField from "./HotkeyField.svelte";
  import Jobs from "./Jobs.svelte";
  import Line from "./Line.svelte";
  import Setting from "./Setting.svelte";
  import StartAtLogin from "./StartAtLogin.svelte";
  import { useValues } from "./values.svelte.ts";

  const EDITORS = {
    system: "The system’s default",
    emacs: "Emacs (emacsclient)",
    vscode: "Visual Studio Code",
    own: "A command of your own",
  };

  const [values, effort] = [useValues(), new AsyncAction()];
  const saved = $derived(values.of("MEMEX_EDITOR").toLowerCase() || "system");
  let editor = $derived(Object.hasOwn(EDITORS, saved) ? saved : "own");
</script>

<h2>Hotkeys</h2>
<HotkeyField name="capture" label="Capture" />
<HotkeyField name="search" label="Search" />
<HotkeyField name="voice" label="Capture by voice" />
<HotkeyCheck />
<h2>Behaviour</h2>
<Setting
  key="MEMEX_AUTO"
  label="Automation"
  help="Files, distills and promotes. Keep it to one computer."
  options={{ on: "On", off: "Paused" }}
/>
<StartAtLogin />
<Line label="Zoom" help="{keysLabel('Mod', app.state.platform)} with + or −, or with the wheel, changes it anywhere.">
  {#snippet control(labelled)}
    <select {...labelled} bind:value={() => app.state.layout.zoom, (zoom) => changeLayout({ zoom })}>
      {#each ZOOMS as value (value)}<option {value}>{zoomWords(value)}</option>{/each}
    </select>
  {/snippet}
</Line>
<Clipping />
<Line
  label="Editor"
  help={values.outranked("MEMEX_EDITOR") ?? "The system’s default cannot go to a line."}
  error={effort.error}
>
  {#snippet control(labelled)}
    <select
      {...labelled}
      bind:value={editor}
      disabled={!!values.outranked("MEMEX_EDITOR")}
      onchange={({ currentTarget: { value } }) =>
        value === "own" || effort.run(() => values.save("MEMEX_EDITOR", value))}
    >
      {#each Object.entries(EDITORS) as [value, name] (value)}<option {value}>{name}</option>{/each}
    </select>
  {/snippet}
</Line>
{#if editor === "own"}
  <Setting
    key="MEMEX_EDITOR"
    label="Editor command"
    help={"{file} and {line} are filled in. No shell runs it."}
    placeholder={"kitty nvim +{line} {file}"}
  />
{/if}
<h2>Names</h2>
<Setting key="MEMEX_USER" label="Your name" help="The AUTHOR of what you capture." placeholder="Your login name" />
<Setting key="MEMEX_ASSISTANT" label="The assistant’s name" help="The AUTHOR of generated text." placeholder="Memex" />
<Jobs />
