<script lang="ts">
  import { isOneFile } from "../../core/formats/journal/journal-name.ts";
  import { importMarkdown } from "../reading/note-actions.ts";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { attempt, say } from "../ui/toast.svelte.ts";
  import Adoption from "./Adoption.svelte";
  import Setting from "./Setting.svelte";
  import { useValues } from "./values.svelte.ts";

  const values = useValues();
  // The first is the default, which for one file is a datetree.
  const styles = $derived({
    ...(isOneFile({ daily: values.of("MEMEX_DAILY") }) && { datetree: "" }),
    daily: "Plain, or org-roam dailies",
    datetree: "A datetree",
    weektree: "A datetree of weeks",
    denote: "Denote",
    "org-journal": "org-journal, daily",
    "org-journal-weekly": "org-journal, weekly",
    "org-journal-monthly": "org-journal, monthly",
    "org-journal-yearly": "org-journal, yearly",
  });

  async function repair(): Promise<void> {
    const { created } = await call("init", {});
    say({ text: created.length > 0 ? `Added ${created.join(", ")}.` : "The folder now has all that it needs." });
  }
</script>

{#if !app.state.adopted && !app.state.fault}
  <h2>Automation is waiting for you</h2>
  <Adoption />
{/if}
<h2>Folder</h2>
<Setting
  key="MEMEX_DIR"
  label="Memex folder"
  help="Choosing another folder does not move your files."
  placeholder="~/memex"
  browse="folder"
/>
{#if app.state.fault}
  <p class="row message warn">
    <span class="grow">{app.state.fault.message}</span><button
      class="link"
      onclick={() => attempt(() => call("init", {}))}
    >
      Create it
    </button>
  </p>
{:else}
  <p class="row">
    <button onclick={() => attempt(() => call("open folder", {}))}>Open the folder</button>
    <button onclick={() => attempt(importMarkdown)}>Import a Markdown file…</button>
    {#if app.state.adopted}<button onclick={() => attempt(repair)}>Create what is missing</button>{/if}
  </p>
{/if}
<h2>Inside it</h2>
<Setting key="MEMEX_INBOX" label="Inbox" help="Every capture lands here first." placeholder="inbox.org" />
<Setting key="MEMEX_GTD" label="Tasks" help="Where captured tasks are filed." placeholder="gtd.org" />
<Setting key="MEMEX_NOTES" label="Notes" help="The knowledge document and atomic notes." placeholder="notes" />
<Setting key="MEMEX_ARCHIVE" label="Archive" help="Captures as you typed them." placeholder="archive" />
<Setting key="MEMEX_ATTACHMENTS" label="Attachments" help="As org-attach-id-dir." placeholder="data" />
<h2>Journal</h2>
<Setting key="MEMEX_DAILY" label="Daily logs" help="A folder, or one Org file. Read for ideas." placeholder="daily" />
<Setting key="MEMEX_JOURNAL" label="Kept as" options={styles} />
<Setting
  key="MEMEX_JOURNAL_NAME"
  label="File names"
  help="With date codes, such as %Y/%Y-%m-%d.org."
  placeholder="As usual for that"
/>
<Setting
  key="MEMEX_JOURNAL_HEADING"
  label="Day headings"
  help="Such as %A, %d %B %Y."
  placeholder="As usual for that"
/>
<h2>Outside it</h2>
<Setting
  key="MEMEX_STATE_DIR"
  label="Logs and caches"
  help="The capture log and undo history. They are not moved."
  placeholder="Your state directory"
  browse="folder"
/>
<Setting key="MEMEX_MODELS_DIR" label="Models" placeholder="Your data directory" browse="folder" />
