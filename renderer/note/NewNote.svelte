<!-- @component Asks for a new note's title. The note is made when the user goes on to its text. -->
<script lang="ts">
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { pick } from "../ui/dialogs.svelte.ts";
  import { type Action, dispatch } from "../ui/keys.ts";
  import { Query } from "../ui/query.svelte.ts";
  import { type Stop, trail } from "./trail.svelte.ts";

  const { stop, onbody }: { stop: Stop & { mode: "new" }; onbody: () => void } = $props();
  let title = $state("");
  let template: { name: string; file: string } | null = $state(null);
  let field: HTMLInputElement;
  const templates = new Query(() => call("templates", {}));
  const others = $derived((templates.value?.templates ?? []).filter(({ name }) => !/^(?:note|day)$/i.test(name)));
  const creating = new AsyncAction();

  export async function create(): Promise<void> {
    const asked = stop;
    await creating.run(async () => {
      const { file, offset } = await call("new", { title, template: template?.file, folder: asked.folder });
      trail.replace(asked, { file, mode: "edit", caret: { offset } });
    });
  }

  async function chooseTemplate(): Promise<void> {
    const choices = [
      { label: "No template", value: { name: "", file: "" } },
      ...others.map((each) => ({ label: each.name, value: each })),
    ];
    const chosen = await pick({ title: "Start from which template?", choices });
    if (chosen) template = chosen.file ? chosen : null;
    setTimeout(() => field.focus());
  }

  const write = { label: "Start writing", keys: "Enter", run: () => (onbody(), create()) };

  export function actions(): Action[] {
    return [write, ...(others.length > 0 ? [{ label: "Template…", keys: "Mod+T", run: chooseTemplate }] : [])];
  }

  $effect(() => field.focus());
</script>

<div class="stack">
  <p class="row">
    <input
      class="bare grow"
      bind:this={field}
      bind:value={title}
      onkeydown={(event) => dispatch(event, [{ ...write, keys: "Tab" }])}
      maxlength="300"
      aria-label="Title"
      placeholder="Title"
    />
    {#if others.length > 0}<button class="small" onclick={chooseTemplate}>{template?.name ?? "Template…"}</button>{/if}
  </p>
  {#if creating.error}<p class="message bad" role="alert">{creating.error}</p>{/if}
</div>

<style>
  div {
    padding: 20px var(--margin) 0;
  }
  div input.bare.bare {
    font-size: calc(var(--prose) * 1.6);
    font-weight: 650;
  }
</style>
