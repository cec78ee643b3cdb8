<script lang="ts">
  import type { Snippet } from "svelte";
  import { formatBytes } from "../../core/services/models/sizes.ts";
  import { Problem } from "../../core/base/problem.ts";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { download } from "./download.svelte.ts";
  import { useValues } from "./values.svelte.ts";

  const OTHERS = {
    own: ["A GGUF file of your own", "Any chat model that llama.cpp runs"],
    server: ["A server", "OpenAI-compatible. It is sent your notes, but never private ones"],
    none: ["No model", "Notes are filed as typed. Search, tasks and sync all work"],
  };

  /** `done` is called once the choice is saved and any download has started. `children` are further buttons. */
  const { done, children }: { done?: () => void; children?: Snippet } = $props();
  const [values, effort] = [useValues(), new AsyncAction()];
  const list = new LiveQuery(
    () => call("model list", {}),
    () => download.busy,
  );
  const models = $derived(list.value?.models ?? []);
  const inUse = $derived(models.find(({ role, chosen }) => role === "chat" && chosen));
  const saved = $derived(
    inUse ? (inUse.downloadBytes ? inUse.name : "own") : values.of("MEMEX_REMOTE_URL") ? "server" : "none",
  );

  // Each follows what is saved, until the user changes it.
  let choice = $derived(saved);
  let path = $derived(saved === "own" ? values.of("MEMEX_MODEL") : "");
  let url = $derived(values.of("MEMEX_REMOTE_URL"));
  let remoteModel = $derived(values.of("MEMEX_REMOTE_MODEL"));
  let key = $state("");
  let withHelpers = $derived(choice !== "none");

  const helpers = $derived(
    models.filter(
      ({ role, chosen, installed, downloadBytes }) =>
        (role === "embedder" || role === "ranker") && chosen && !installed && downloadBytes,
    ),
  );
  const missing = $derived([
    ...(withHelpers ? helpers : []),
    ...models.filter(({ name, installed }) => name === choice && !installed),
  ]);
  const sizeOf = (rows: typeof models): string =>
    formatBytes(rows.reduce((sum, row) => sum + (row.downloadBytes ?? 0), 0));

  async function apply(): Promise<void> {
    const [chosen, names] = [choice, missing.map(({ name }) => name)];
    const typed = { path: path.trim(), url: url.trim(), remoteModel, key };
    if ((chosen === "own" && !typed.path) || (chosen === "server" && !typed.url)) {
      throw new Problem("usage", `Give the ${chosen === "own" ? "file’s path" : "server’s address"} first.`, "");
    }
    if (chosen === "server") {
      await values.save("MEMEX_REMOTE_URL", typed.url);
      await values.save("MEMEX_REMOTE_MODEL", typed.remoteModel);
      if (typed.key) await call("remote key set", { key: typed.key });
      key = "";
    } else if (chosen === "none") await values.save("MEMEX_REMOTE_URL", "");
    if (!values.outranked("MEMEX_MODEL")) {
      await call("model use", {
        name: chosen === "own" ? typed.path : chosen === "server" ? "none" : chosen,
        role: "chat",
      });
    }
    download.forget();
    if (names.length > 0) download.start(names);
    done?.();
  }
</script>

{#snippet option(value: string, name: string, summary: string, facts = "", badge = "")}
  <label class="row option">
    <input type="radio" name="chat" {value} checked={choice === value} onchange={() => (choice = value)} />
    <span class="grow">
      <span class="row">
        <b>{name}</b>{#if badge}<span class="chip {badge === 'Recommended' ? 'accent' : 'good'}">
            {badge}
          </span>{/if}<span class="grow facts muted small">{facts}</span>
      </span>
      <span class="muted small">{summary}</span>
    </span>
  </label>
{/snippet}

{#if list.value}
  <form class="stack" onsubmit={(event) => (event.preventDefault(), effort.run(apply))}>
    <fieldset disabled={!!values.outranked("MEMEX_MODEL")}>
      <legend class="unseen">Chat model</legend>
      {#each models.filter(({ role, downloadBytes }) => role === "chat" && downloadBytes) as model (model.name)}
        {const badge = $derived(
          model.installed ? (model.chosen ? "In use" : "Installed") : model.default ? "Recommended" : "",
        )}
        {@render option(
          model.name,
          model.name,
          model.summary,
          `${sizeOf([model])} · needs ${model.memoryGb} GB of memory · ${model.licence}`,
          badge,
        )}
      {/each}
      {#each Object.entries(OTHERS) as [value, [name = "", summary = ""]] (value)}
        {@render option(value, name, summary, "", saved === value ? "In use" : "")}
      {/each}
    </fieldset>
    {#if values.outranked("MEMEX_MODEL")}<p class="muted small">{values.outranked("MEMEX_MODEL")}</p>{/if}
    {#if choice === "own"}
      <p class="row">
        <input class="grow" bind:value={path} aria-label="Path of the GGUF file" placeholder="~/models/my-model.gguf" />
        <button type="button" onclick={async () => (path = (await call("choose path", { kind: "gguf" })) ?? path)}>
          Browse…
        </button>
      </p>
    {:else if choice === "server"}
      <p class="row">
        <input class="grow" bind:value={url} aria-label="Server address" placeholder="Address, ending in /v1" />
        <input bind:value={remoteModel} aria-label="Model on the server" placeholder="Model" size="12" />
        <input
          bind:value={key}
          type="password"
          aria-label="Key"
          placeholder={app.state.hasRemoteKey ? "Key (saved)" : "Key, if any"}
          size="12"
        />
      </p>
    {/if}
    {#if helpers.length > 0}
      <label class="row">
        <input type="checkbox" bind:checked={withHelpers} />Also get the small models that search by meaning and find
        ideas ({sizeOf(helpers)})
      </label>
    {/if}
    {#if effort.error}<p class="message bad" role="alert">{effort.error}</p>{/if}
    <p class="row">
      <button
        class="primary"
        disabled={effort.busy ||
          (download.busy && missing.length > 0) ||
          (!done && missing.length === 0 && choice === saved && choice !== "own" && choice !== "server")}
      >
        {missing.length > 0 ? `Download ${sizeOf(missing)}` : done ? "Continue" : "Use this"}
      </button>
      {@render children?.()}
    </p>
  </form>
{:else if list.error}<p class="message bad" role="alert">{list.error}</p>{/if}

<style>
  fieldset {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 9px;
  }
  .option {
    gap: 10px;
    padding: 6px 12px;
  }
  .option + .option {
    border-top: 1px solid var(--line);
  }
  .option:has(:checked) {
    background: var(--accent-wash);
  }
  b {
    font-weight: 500;
  }
  .facts {
    text-align: end;
  }
</style>
