<script lang="ts">
  import { tick } from "svelte";
  import { explain } from "../../core/base/problem.ts";
  import { mediaKind } from "../../core/formats/media.ts";
  import type { CaptureKind } from "../../core/vault/capture-log.ts";
  import { keysLabel } from "../../electron/keys-label.ts";
  import type { Draft } from "../../electron/preferences.ts";
  import LockSign from "../privacy/LockSign.svelte";
  import Hint from "../ui/Hint.svelte";
  import Icon from "../ui/Icon.svelte";
  import Keys from "../ui/Keys.svelte";
  import { app } from "../ui/app.svelte.ts";
  import { call, onPush } from "../ui/bridge.ts";
  import { type Action, dispatch } from "../ui/keys.ts";
  import { Query } from "../ui/query.svelte.ts";
  import Chips from "./Chips.svelte";
  import { type Completion, completionsAt } from "./completion.ts";
  import ToDos from "./ToDos.svelte";
  import { Voice } from "./voice.svelte.ts";
  import VoiceBar from "./VoiceBar.svelte";

  const KINDS: Record<CaptureKind, { name: string; prompt: string; tip: string }> = {
    note: {
      name: "Note",
      prompt: "What do you want to remember?",
      tip: "#tag sets a tag, @personal keeps it private, and a pasted file is attached",
    },
    task: {
      name: "Task",
      prompt: "What needs doing?",
      tip: "tomorrow 3pm, by Friday, every Monday, !1, +project, #tag",
    },
    journal: { name: "Journal", prompt: "What happened today?", tip: "Goes to the end of today’s log" },
  };
  const ORDER = ["note", "task", "journal"] as const;
  const MAX_FILE_BYTES = 25 * 1024 * 1024;
  const DRAFT_MS = 300;
  /** Reading a pasted book on each keystroke would stall the app. */
  const MAX_PREVIEW_LENGTH = 50_000;

  const { draft }: { draft: Draft & { files: string[] } } = $props();
  // svelte-ignore state_referenced_locally
  let { text, kind, keep = [], clipped = false, transcribed = [], files: attached } = $state(draft);
  let pinned = $state(false);
  let picked: string[] = $state([]);
  let caret = $state(0);
  /** The completion that the arrow keys have reached. Until they are used, Enter saves. */
  let reached = $state(-1);
  let error = $state("");
  let saving = $state(false);
  let height = $state(0);
  let field: HTMLTextAreaElement;

  const blank = $derived(text.trim() === "");
  const files = $derived(app.state.auto && (app.state.adopted || app.state.setup));
  const kept = $derived(keep.filter((words) => text.includes(words)));
  const reading = $derived({ task: kind === "task", journal: kind === "journal", keep: kept });
  const understood = new Query(() =>
    blank || text.length > MAX_PREVIEW_LENGTH ? undefined : call("capture preview", { text, ...reading }),
  );
  const toDos = $derived(understood.value?.todos ?? []);

  const locked = new Query(() => {
    const { project = null, tags = [] } = understood.value ?? {};
    const journal = kind === "journal" || (kind === "note" && tags.some((tag) => tag.toLowerCase() === "journal"));
    return blank && !journal
      ? undefined
      : call("capture lock", { text: text.slice(0, MAX_PREVIEW_LENGTH), journal, project });
  });
  const lock = $derived(locked.value?.lock);

  /** The tag is typed into the text, so it stays with a draft, and the field's own undo takes it back. */
  function togglePrivate(): void {
    const at = field.selectionEnd;
    const rest = text.replaceAll(/ ?#?@personal(?![\p{L}\p{N}])/giu, "");
    field.select();
    document.execCommand("insertText", false, rest === text ? `${text} @personal` : rest);
    field.setSelectionRange(at, at);
  }

  const naming = $derived(/(?<!\S)[+#]/.test(text.slice(Math.max(0, caret - 200), caret)));
  const names = new Query(
    () => (naming ? call("capture completions", {}) : undefined),
    () => app.shown,
  );
  const completions = $derived.by(() => {
    const { projects = [], tags = [] } = names.value ?? {};
    return completionsAt(text, caret, { projects: understood.value?.kind === "task" ? projects : [], tags });
  });

  function complete({ text: whole, start }: Completion): void {
    field.setSelectionRange(start, caret);
    // Typed this way, it can be taken back with the field's own undo.
    document.execCommand("insertText", false, text[caret] === " " ? whole : `${whole} `);
  }

  function toggled(list: readonly string[], items: readonly string[]): string[] {
    const isIn = items.every((item) => list.includes(item));
    return isIn ? list.filter((item) => !items.includes(item)) : [...new Set([...list, ...items])];
  }

  /** The last chip becomes text. With none left, all are read again. */
  function keepAsText(): void {
    const { taken = [] } = understood.value ?? {};
    const last = taken.filter(({ as }) => as === taken.at(-1)?.as).map(({ words }) => words);
    keep = last.length > 0 ? [...kept, ...last] : [];
  }

  async function keepDraft(): Promise<void> {
    // If the disk refuses the draft, the text is still here in the field.
    if (!saving) await call("draft keep", { text, kind, keep: kept, clipped, transcribed: heard }).catch(() => {});
  }
  window.saveDraft = keepDraft;

  async function save(now: boolean): Promise<void> {
    if (saving) return;
    await voice.settle();
    if (saving) return;
    const sent = text;
    const todos = toDos.flatMap((words, at) => (picked.includes(words) ? at + 1 : []));
    let isEmpty = false;
    saving = true;
    try {
      await call("draft capture", { text: sent, kind, keep: kept, clipped, transcribed: heard, now, todos });
      [keep, picked, attached, clipped, transcribed, voice.error] = [[], [], [], false, [], ""];
      // Keys typed while the write was under way begin the next capture.
      text = text.startsWith(sent) ? text.slice(sent.length) : text;
      isEmpty = blank;
      if (isEmpty) kind = "note";
    } catch (fault) {
      error = explain(fault);
    }
    saving = false;
    await call("popup saved", { isEmpty });
  }

  async function attach(event: Event, given: FileList | undefined): Promise<void> {
    if (!given?.length) return;
    event.preventDefault();
    try {
      for (const file of Array.from(given)) {
        // A film is refused by its size, before it is read into memory.
        const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES + 1).arrayBuffer());
        attached = await call("draft attach", { name: file.name, bytes });
      }
    } catch (fault) {
      error = explain(fault);
    }
  }

  async function detach(name = ""): Promise<void> {
    attached = await call("draft detach", { name });
    [transcribed, voice.error] = [heard, ""];
  }

  /** A clip goes below the draft, with the caret above it for a comment. */
  async function takeClips(): Promise<void> {
    for (const clip of await call("draft clips", {})) {
      const typed = text.trimEnd();
      [text, clipped, kind] = [`${typed}\n${clip}`, true, typed ? kind : "note"];
      await tick();
      field.setSelectionRange(typed.length, typed.length);
      field.scrollTo(0, 0);
    }
  }
  onPush("clip", takeClips);
  void takeClips();

  const voice = new Voice({
    files: (names) => (attached = names),
    async words(spoken, recording) {
      [text, transcribed] = [blank ? spoken : `${text.trimEnd()} ${spoken}`, [...heard, recording]];
      await tick();
      field.setSelectionRange(text.length, text.length);
    },
  });
  const heard = $derived(transcribed.filter((name) => attached.includes(name)));
  const unheard = $derived(attached.find((name) => mediaKind(name) === "recording" && !heard.includes(name)));
  const speak = { label: "Record", keys: "Mod+R", run: () => voice.toggle() };

  async function takeVoiceRequest(): Promise<void> {
    if (await call("voice asked", {})) await voice.toggle();
  }
  onPush("voice", takeVoiceRequest);
  onPush("hidden", () => voice.stop());
  void takeVoiceRequest();

  function cycle(step: number): void {
    kind = ORDER[(ORDER.indexOf(kind) + step + ORDER.length) % ORDER.length] ?? "note";
  }

  async function toNote(): Promise<void> {
    if (saving) return;
    saving = true;
    try {
      await call("draft to note", { text });
      text = "";
    } catch (fault) {
      error = explain(fault);
    } finally {
      saving = false;
    }
  }

  const writing: Action[] = [
    { label: "New note", keys: "Mod+N", run: toNote },
    { label: "Today’s journal", keys: "Mod+Shift+J", run: () => call("journal show", {}) },
  ];
  const newLine = { label: "New line", keys: "Shift+Enter", run: () => document.execCommand("insertLineBreak") };
  const pin = { label: "Stay open", keys: "Mod+P", run: () => call("popup pin", { on: (pinned = !pinned) }) };
  const pickAll = { label: "Add as tasks too", keys: "Mod+T", run: () => (picked = toggled(picked, toDos)) };
  const completing: Action[] = $derived.by(() => {
    const chosen = completions[Math.max(reached, 0)];
    if (!chosen) return [];
    const step = (by: number) => () =>
      (reached = (Math.max(reached, 0) + by + completions.length) % completions.length);
    return [
      ...(reached < 0 ? ["Tab"] : ["Tab", "Enter"]).map((keys) => ({
        label: "Complete",
        keys,
        run: () => complete(chosen),
      })),
      { label: "Next", keys: "ArrowDown", run: step(1) },
      { label: "Previous", keys: "ArrowUp", run: step(-1) },
    ];
  });
  const hints: Action[] = $derived([
    understood.value?.taken.length || kept.length > 0
      ? { label: understood.value?.taken.length ? "As text" : "As dates", keys: "Mod+D", run: keepAsText }
      : newLine,
    ...(files ? [{ label: "Later", keys: "Mod+Enter", run: () => save(false) }] : []),
    { label: files ? "File now" : "Save", keys: "Enter", run: () => save(true) },
  ]);
  const actions: Action[] = $derived([
    ...completing,
    ...hints,
    newLine,
    ...writing,
    pickAll,
    pin,
    speak,
    { label: "Transcribe now", keys: "Mod+Shift+R", run: () => unheard && voice.transcribe(unheard) },
    { label: "Private", keys: "Mod+Shift+L", run: togglePrivate },
    { label: "Remove the last file", keys: "Mod+Shift+D", run: () => detach(attached.at(-1)) },
    ...toDos
      .slice(0, 9)
      .map((words, at) => ({ label: words, keys: `Alt+${at + 1}`, run: () => (picked = toggled(picked, [words])) })),
    { label: "Save", keys: "Mod+Enter", run: () => save(false) },
    { label: "Next kind", keys: "Tab", run: () => cycle(1) },
    { label: "Previous kind", keys: "Shift+Tab", run: () => cycle(-1) },
    { label: "Hide", keys: "Esc", run: () => call("popup hide", {}) },
  ]);

  $effect(() => {
    void [text, kind, kept, saving];
    const timer = setTimeout(keepDraft, DRAFT_MS);
    return () => clearTimeout(timer);
  });
  const zoom = $derived(app.state.layout.zoom);
  $effect(() => {
    void zoom;
    void call("popup fit", { height: Math.ceil(height) });
  });
  $effect(() => {
    void app.shown;
    pinned = false;
    field.focus();
  });
</script>

<svelte:window
  onkeydown={(event) => dispatch(event, actions)}
  onblur={keepDraft}
  onpaste={(event) =>
    attach(
      event,
      event.clipboardData?.types.includes("text/html") && event.clipboardData.getData("text/plain")
        ? undefined
        : event.clipboardData?.files,
    )}
  ondragover={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
  ondrop={(event) => attach(event, event.dataTransfer?.files)}
  onfocus={() => field.focus()}
/>

<main bind:offsetHeight={height} class={{ offers: toDos.length > 0 }}>
  <h1 class="unseen">Capture</h1>
  <textarea
    class="bare"
    bind:this={field}
    bind:value={text}
    oninput={() => ([error, reached, caret] = ["", -1, field.selectionEnd])}
    onselectionchange={() => (caret = field.selectionEnd)}
    aria-autocomplete="list"
    aria-controls={completions.length > 0 ? "completions" : undefined}
    aria-activedescendant={completions.length > 0 ? `completion-${Math.max(reached, 0)}` : undefined}
    aria-label={KINDS[kind].name}
    aria-describedby="understood"
    placeholder={KINDS[kind].prompt}></textarea>
  {#if completions.length > 0}
    <div class="row completions">
      <div id="completions" class="row" role="listbox" aria-label="Completions" aria-orientation="horizontal">
        {#each completions as completion, at (completion.label)}
          <button
            id="completion-{at}"
            class="cut"
            role="option"
            aria-selected={at === Math.max(reached, 0)}
            tabindex="-1"
            onmousedown={(event) => event.preventDefault()}
            onclick={() => complete(completion)}
          >
            {completion.label}
          </button>
        {/each}
      </div>
      <Keys keys="Tab" />
    </div>
  {/if}
  <button
    class={["speak", { on: voice.isListening }]}
    aria-label="Record"
    aria-pressed={voice.isListening}
    title="Record ({keysLabel(speak.keys, app.state.platform)})"
    tabindex="-1"
    onmousedown={(event) => event.preventDefault()}
    onclick={speak.run}
  >
    <Icon name="microphone" />
  </button>
  <div id="understood" class="row wrap" role="status">
    {#each attached as name (name)}
      <button
        class="chip file"
        aria-label="Remove {name}"
        tabindex="-1"
        onmousedown={(event) => event.preventDefault()}
        onclick={() => detach(name)}
      >
        <span class="cut">{name}</span>×
      </button>
    {/each}
    {#if pinned}<span class="chip good">Stays open: drop a file here</span>{/if}
    {#if blank}<span class="muted small">{KINDS[kind].tip}</span>
    {:else if understood.value}<Chips
        understood={understood.value}
        {kept}
        toggle={(words) => (keep = toggled(kept, words))}
      />{/if}
    {#if lock}<LockSign {lock} spelled />{/if}
  </div>
  {#if toDos.length > 0}<ToDos found={toDos} bind:picked all={pickAll} />{/if}
  <VoiceBar {voice} {unheard} isPrivate={!!lock} keys={speak.keys} />
  {#if error}<p class="message bad" role="alert">{error}</p>{/if}
  <footer class="row">
    <div class="kinds" role="radiogroup" aria-label="Kind of capture">
      {#each ORDER as option (option)}
        <button
          role="radio"
          aria-checked={option === kind}
          tabindex="-1"
          onmousedown={(event) => event.preventDefault()}
          onclick={() => (kind = option)}
        >
          {KINDS[option].name}
        </button>
      {/each}
    </div>
    <Keys keys="Tab" />
    <span class="grow"></span>
    {#each blank && attached.length === 0 && voice.phase === "idle" ? writing : hints as action (action.keys)}<Hint
        {action}
      />{/each}
  </footer>
</main>

<style>
  main {
    display: flex;
    flex-direction: column;
    min-height: 150px;
    border: 1px solid var(--edge);
  }
  textarea {
    flex: 1 0 auto;
    max-height: 260px;
    margin: 16px 50px 6px 18px;
    border-radius: 0;
    resize: none;
    field-sizing: content;
  }
  .speak {
    position: absolute;
    top: 11px;
    right: 11px;
    justify-content: center;
    width: 30px;
    min-height: 30px;
    padding: 0;
    border: 0;
    border-radius: 50%;
    background: none;
    color: var(--muted);
  }
  .speak:hover {
    background: var(--hover);
    color: var(--text);
  }
  .speak.on {
    background: var(--bad-wash);
    color: var(--bad);
  }
  .file {
    min-height: 0;
    border: 0;
  }
  .offers textarea {
    max-height: 190px;
  }
  .completions {
    margin: 0 18px 8px;
  }
  #completions {
    gap: 4px;
  }
  #completions button {
    display: block;
    flex: 0 1 auto;
    min-height: 24px;
    padding: 0 8px;
    border-color: var(--line);
    font-size: 12.5px;
  }
  #completions [aria-selected="true"] {
    border-color: var(--accent);
    color: var(--accent);
  }
  #understood {
    min-height: 20px;
    max-height: 72px;
    margin: 0 18px 10px;
    overflow: hidden;
  }
  .message {
    margin: 0 10px 10px;
  }
  footer {
    gap: 4px;
    padding: 7px 8px 7px 10px;
    border-top: 1px solid var(--line);
    background: var(--panel);
  }
  .kinds {
    display: flex;
    flex: none;
  }
  .kinds button {
    min-height: 26px;
    padding: 0 9px;
    border: 0;
    background: none;
    color: var(--muted);
    font-size: 12px;
  }
  .kinds [aria-checked="true"] {
    background: var(--accent-fill);
    color: #fff;
  }
</style>
