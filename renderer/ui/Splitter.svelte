<!-- @component The line between two panes. A drag or an arrow key moves it, and a double click or Enter puts it back. -->
<script lang="ts">
  import type { PaneSize } from "./layout.svelte.ts";

  interface Props {
    label: string;
    /** Of the pane on its left. */
    size: PaneSize;
    min: number;
    max: number;
    /** Percent of the parent's width, or pixels. */
    unit: "%" | "px";
  }

  const { label, size, min, max, unit }: Props = $props();
  const within = (value: number): number => Math.round(10 * Math.min(Math.max(value, min), max)) / 10;
  let grabbed: { x: number; size: number; perPixel: number } | null = $state.raw(null);

  function onpointerdown(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (event.button !== 0) return;
    const perPixel = unit === "px" ? 1 : 100 / (event.currentTarget.parentElement?.clientWidth ?? 100);
    grabbed = { x: event.clientX, size: size.value, perPixel };
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function onlostpointercapture(): void {
    if (size.draft !== null) size.keep(size.draft);
    grabbed = null;
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = unit === "px" ? 16 : 3;
    const to = { ArrowLeft: size.value - step, ArrowRight: size.value + step, Home: min, End: max, Enter: null }[
      event.key
    ];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    size.keep(to === null ? null : within(to));
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation="vertical"
  aria-valuenow={size.value}
  aria-valuemin={min}
  aria-valuemax={max}
  class={{ grabbed }}
  {onpointerdown}
  onmousedown={(event) => event.preventDefault()}
  onpointermove={({ clientX }) =>
    grabbed && (size.draft = within(grabbed.size + (clientX - grabbed.x) * grabbed.perPixel))}
  {onlostpointercapture}
  ondblclick={() => size.keep(null)}
  {onkeydown}
></div>

<style>
  div {
    position: relative;
    z-index: 1;
    flex: none;
    width: 1px;
    outline: 0;
    background: var(--line);
    cursor: col-resize;
    touch-action: none;
  }
  /* Wider than the line, and clear of the scroll bar on its left. */
  div::after {
    position: absolute;
    inset: 0 -6px 0 -2px;
    content: "";
  }
  div:hover,
  div:focus-visible,
  .grabbed {
    background: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
