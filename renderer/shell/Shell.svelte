<script lang="ts">
  import { untrack } from "svelte";
  import Activity from "../activity/Activity.svelte";
  import Agenda from "../agenda/Agenda.svelte";
  import Audit from "../audit/Audit.svelte";
  import Deleted from "../deleted/Deleted.svelte";
  import Library from "../library/Library.svelte";
  import NoteView from "../note/NoteView.svelte";
  import { openAsked, WRITING } from "../note/open.ts";
  import { trail } from "../note/trail.svelte.ts";
  import Privacy from "../privacy/Privacy.svelte";
  import Search from "../search/Search.svelte";
  import Settings from "../settings/Settings.svelte";
  import Setup from "../setup/Setup.svelte";
  import { app, navigate } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { dialog } from "../ui/dialogs.svelte.ts";
  import { type Action, dispatch } from "../ui/keys.ts";
  import { say, toast } from "../ui/toast.svelte.ts";
  import Banner from "./Banner.svelte";
  import Fault from "./Fault.svelte";
  import Overlays from "./Overlays.svelte";
  import Sidebar from "./Sidebar.svelte";
  import { VIEWS } from "./views.ts";

  const PAGES = {
    library: Library,
    search: Search,
    agenda: Agenda,
    activity: Activity,
    audit: Audit,
    settings: Settings,
    privacy: Privacy,
    deleted: Deleted,
  };

  const { fault, setup } = $derived(app.state);
  const view = $derived(app.destination.view);
  const Page = $derived(PAGES[view]);
  // The first run's own first step is about the missing folder.
  const blocked = $derived(fault && !(fault.code === "no-folder" && (setup || view === "settings")));

  const actions: Action[] = $derived([
    ...VIEWS.map(({ view: to, label, keys }) => ({ label, keys, run: () => navigate({ view: to }) })),
    ...(setup || blocked ? [] : WRITING),
    { label: "Settings", keys: "Mod+,", run: () => navigate({ view: "settings" }) },
    {
      label: "Close",
      keys: "Esc",
      run: () => (toast.current?.failed || toast.current?.lasting ? say(null) : call("app hide", {})),
    },
    { label: "Close", keys: "Mod+W", run: () => call("app hide", {}) },
    { label: "Quit", keys: "Mod+Q", run: () => call("app quit", {}) },
  ]);

  // A message's key comes first, then the view's keys, which listen on the window, and these last.
  function onkeydown(event: KeyboardEvent): void {
    if (dialog.question) return;
    if (toast.current?.action) dispatch(event, [toast.current.action]);
    if (!trail.current)
      return window.addEventListener("keydown", (same) => same === event && dispatch(event, actions), { once: true });
    // The note view has had its turn, and the view that it covers gets none.
    dispatch(event, actions);
    event.stopPropagation();
  }

  $effect(() => {
    const { destination } = app;
    untrack(() => openAsked(destination));
  });

  // An offer to undo must not follow the user into a view where the same keys undo something else.
  $effect(() => {
    void view;
    say(null);
  });
</script>

<svelte:document {onkeydown} />

<div class="shell">
  {#if setup && !blocked}<Setup />
  {:else}
    <Sidebar />
    <main>
      {#if fault && blocked}<Fault {fault} />
      {:else}
        <Banner />
        <div class="view" hidden={!!trail.current}>
          <h1 class="unseen">{VIEWS.find((row) => row.view === view)?.label}</h1>
          <Page />
        </div>
        {#if trail.current}<NoteView stop={trail.current} />{/if}
      {/if}
    </main>
  {/if}
</div>
<Overlays />

<style>
  .view:not([hidden]) {
    display: contents;
  }
  .shell {
    display: flex;
    height: 100vh;
  }
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
  }
</style>
