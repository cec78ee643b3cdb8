<script lang="ts">
  import { counted } from "../../core/base/wording.ts";
  import { isMarkdownFile } from "../../core/formats/links/find.ts";
  import { isOrgFile } from "../../core/formats/org/file-names.ts";
  import { followLink } from "../note/open.ts";
  import Body from "../reading/Body.svelte";
  import { NoteDocument } from "../reading/document.ts";
  import { call } from "../ui/bridge.ts";
  import { dayWords } from "../ui/dates.ts";
  import Finder from "../ui/Finder.svelte";
  import type { Action } from "../ui/keys.ts";
  import { placeWords } from "../ui/places.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { Selection } from "../ui/selection.svelte.ts";
  import { attempt, sayDone } from "../ui/toast.svelte.ts";

  const PAGE = 60;
  const KINDS = { note: "Note", entry: "Entry", fact: "Fact" };

  let query = $state("");
  let limit = $state(PAGE);
  const found = new LiveQuery(async (signal) => {
    const asked = query;
    return { asked, ...(await call("deleted", { query: asked, limit }, { signal })) };
  });
  const rows = $derived(
    (found.value?.items ?? []).map((item) => ({ ...item, key: item.id, group: dayWords(new Date(item.time)) })),
  );
  const selection = new Selection(
    () => rows,
    () => found.value?.asked,
  );

  async function bringBack(): Promise<void> {
    const restored = selection.current && (await call("undelete", { id: selection.current.id }));
    if (restored) sayDone(restored.message, restored);
  }
  const actions: Action[] = $derived(selection.current ? [{ label: "Bring back", keys: "Enter", run: bringBack }] : []);
</script>

<Finder
  label="Search what was deleted"
  bind:query
  {selection}
  source={found}
  subjectOf={() => null}
  {actions}
  stale={found.value?.asked !== query}
  onend={() => found.value?.more && (limit = rows.length + PAGE)}
  note={rows.length > 0 ? counted(rows.length, "item") + (found.value?.more ? " or more" : "") : ""}
  empty={query
    ? ["Nothing deleted matches", "Words that were taken out of a note are in its history."]
    : [
        "Nothing has been deleted",
        "Notes, entries and facts that were deleted here, in an editor or on a phone are found in git’s history.",
      ]}
>
  {#snippet row({ title, kind, file, path, private: isPrivate })}
    <p class="row">
      <span class="grow cut strong">{title}</span>{#if isPrivate}<span class="chip good">Private</span>{/if}
    </p>
    <p class="cut muted small">{KINDS[kind]} · {kind === "note" ? file : placeWords(file, path)}</p>
  {/snippet}
  {#snippet detail({ title, file, time, text })}
    <div>
      <p class="muted small">{file}, deleted {dayWords(new Date(time))}</p>
      <h2>{title}</h2>
    </div>
    <p><button class="primary" onclick={() => attempt(bringBack)}>Bring back</button></p>
    {const format = $derived(isOrgFile(file) ? "org" : isMarkdownFile(file) ? "markdown" : "text")}
    <!-- Its checkboxes are in no file, so they cannot be ticked. -->
    <fieldset disabled>
      {#key text}
        <Body
          shown={{ file, part: { file }, title, firstLine: 1, references: {} }}
          note={new NoteDocument({ text, format })}
          follow={({ url, from, wiki }) => attempt(() => followLink(url, from, wiki ?? false))}
        />
      {/key}
    </fieldset>
  {/snippet}
</Finder>

<style>
  fieldset:disabled {
    opacity: 1;
  }
</style>
