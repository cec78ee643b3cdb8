<!-- @component A window that holds only the note view. -->
<script lang="ts">
  import Overlays from "../shell/Overlays.svelte";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { dialog } from "../ui/dialogs.svelte.ts";
  import { type Action, dispatch } from "../ui/keys.ts";
  import { toast } from "../ui/toast.svelte.ts";
  import NoteView from "./NoteView.svelte";
  import { openAsked, WRITING } from "./open.ts";
  import { trail } from "./trail.svelte.ts";

  openAsked(app.destination);
  const actions: Action[] = $derived([
    ...(toast.current?.action ? [toast.current.action] : []),
    ...WRITING,
    { label: "Close", keys: "Mod+W", run: () => call("app hide", {}) },
    { label: "Quit", keys: "Mod+Q", run: () => call("app quit", {}) },
  ]);
</script>

<svelte:document onkeydown={(event) => dialog.question || dispatch(event, actions)} />

<main><NoteView stop={trail.current} alone /></main>
<Overlays />

<style>
  main {
    display: flex;
    flex-direction: column;
    height: 100vh;
  }
</style>
