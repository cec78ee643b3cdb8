<!-- @component One key of the user's .env, saved as soon as it is changed. -->
<script lang="ts">
  import type { SettingKey } from "../../core/settings/types.ts";
  import { call } from "../ui/bridge.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import Line from "./Line.svelte";
  import { useValues } from "./values.svelte.ts";

  interface Props {
    key: SettingKey;
    label: string;
    help?: string;
    /** The default, shown while there is no value. */
    placeholder?: string;
    /** Labels by value; the first is the default. */
    options?: Record<string, string>;
    /** Offers a file dialog. */
    browse?: "folder" | "gguf";
  }

  const { key, label, help, placeholder, options, browse }: Props = $props();
  const [values, effort] = [useValues(), new AsyncAction()];
  const saved = $derived(values.of(key));
  const outranked = $derived(values.outranked(key));

  const save = (value: string): Promise<void> => effort.run(() => values.save(key, value));

  async function choose(kind: "folder" | "gguf"): Promise<void> {
    const path = await call("choose path", { kind });
    if (path) await save(path);
  }
</script>

<Line {label} help={outranked ?? help} error={effort.error}>
  {#snippet control(labelled)}
    {#if options}
      <select
        {...labelled}
        disabled={!!outranked}
        value={saved.toLowerCase() || Object.keys(options)[0]}
        onchange={(event) => save(event.currentTarget.value)}
      >
        {#each Object.entries(options) as [value, name] (value)}<option {value}>{name}</option>{/each}
      </select>
    {:else}
      <input
        {...labelled}
        disabled={!!outranked}
        value={saved}
        {placeholder}
        onchange={(event) => save(event.currentTarget.value)}
      />
      {#if browse && !outranked}<button aria-label="Browse: {label}" onclick={() => choose(browse)}>
          Browse…
        </button>{/if}
    {/if}
  {/snippet}
</Line>
