// Dragging by pointer events. The browser's own drag needs a mousedown that takes the focus from a view's field.
import { attempt } from "./toast.svelte.ts";

/** A press that moves less than this is a click. */
const THRESHOLD = 5;
/** So near the top or the bottom of what scrolls, it does. */
const SCROLL_EDGE = 32;

export interface Target {
  /** It has `mark` as its `data-drop` while the pointer is over it. */
  readonly element: HTMLElement;
  readonly mark: "before" | "after" | "on" | "refused";
  /** Why a drop here would change nothing. */
  readonly refusal?: string;
  readonly run: () => unknown;
}

function scrollNear(under: Element | null, y: number): void {
  const scroller = under?.closest(".list");
  if (!scroller) return;
  const { top, bottom } = scroller.getBoundingClientRect();
  const depth = Math.min(y - top - SCROLL_EDGE, 0) + Math.max(y - bottom + SCROLL_EDGE, 0);
  scroller.scrollBy({ top: depth / 3 });
}

export class Drag<Load> {
  /** What is being dragged. */
  load: Load | null = $state.raw(null);
  x = $state(0);
  y = $state(0);
  refusal: string | undefined = $state();
  private readonly find: (load: Load, under: Element, y: number) => Target | null;
  private target: Target | null = null;

  /** `find` says what a drop on an element would do. */
  constructor(find: (load: Load, under: Element, y: number) => Target | null) {
    this.find = find;
  }

  /** Follows a press. Once it has moved far enough, `take` gives the load, or null if there is none. */
  press({ button, clientX, clientY }: PointerEvent, take: () => Load | null): void {
    if (button !== 0) return;
    const control = new AbortController();
    const options = { signal: control.signal, capture: true };
    const end = (): void => {
      control.abort();
      this.load = null;
      this.aim(null);
    };
    const onframe = (): void => {
      if (control.signal.aborted) return;
      scrollNear(this.look(), this.y);
      requestAnimationFrame(onframe);
    };
    const onmove = (event: PointerEvent): void => {
      [this.x, this.y] = [event.clientX, event.clientY];
      if (this.load || Math.hypot(this.x - clientX, this.y - clientY) < THRESHOLD) return;
      this.load = take();
      if (this.load) onframe();
      else end();
    };
    const onup = (event: PointerEvent): void => {
      [this.x, this.y] = [event.clientX, event.clientY];
      this.look();
      const run = this.target?.run;
      end();
      if (run) void attempt(run);
    };
    const onkeydown = (event: KeyboardEvent): void => {
      if (!this.load) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.key === "Escape") end();
    };
    window.addEventListener("pointermove", onmove, options);
    window.addEventListener("pointerup", onup, options);
    window.addEventListener("pointercancel", end, options);
    window.addEventListener("keydown", onkeydown, options);
    window.addEventListener("blur", end, { signal: control.signal });
  }

  private look(): Element | null {
    const under = document.elementFromPoint(this.x, this.y);
    this.aim(this.load && under && this.find(this.load, under, this.y));
    return under;
  }

  private aim(target: Target | null): void {
    if (this.target?.element !== target?.element) this.target?.element.removeAttribute("data-drop");
    if (target && target.element.dataset.drop !== target.mark) target.element.dataset.drop = target.mark;
    this.target = target;
    this.refusal = target?.refusal;
  }
}
