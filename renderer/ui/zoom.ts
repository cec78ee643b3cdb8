import { app } from "./app.svelte.ts";
import { type Action, dispatch } from "./keys.ts";
import { changeLayout } from "./layout.svelte.ts";
import { say } from "./toast.svelte.ts";

export const ZOOMS = [0.67, 0.75, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2];
/** A touchpad sends many small turns, which together make one step. */
const WHEEL_STEP = 50;

/** Mod+0 opens the library. */
const actualSize: Action = { label: "Actual size", keys: "Mod+Shift+0", run: () => zoomTo(1) };

export function zoomWords(zoom: number): string {
  return `${Math.round(zoom * 100)}%`;
}

function zoomTo(zoom: number): void {
  changeLayout({ zoom });
  say({ text: `Zoom ${zoomWords(zoom)}`, action: zoom === 1 ? undefined : actualSize });
}

function step(by: 1 | -1): void {
  const { zoom } = app.state.layout;
  zoomTo((by > 0 ? ZOOMS.find((one) => one > zoom) : ZOOMS.findLast((one) => one < zoom)) ?? zoom);
}

/** Zooms on the keys and the wheel, as a browser does. */
export function listenForZoom(): void {
  const onkeydown = (event: KeyboardEvent): void => {
    dispatch(event, [actualSize]);
    // By the sign, as layouts put + in many places. A digit's key turns to a view, whatever its sign.
    const by = event.code.startsWith("Digit") ? undefined : ({ "+": 1, "=": 1, "-": -1 } as const)[event.key];
    if (!by || event.altKey || !(app.state.platform === "darwin" ? event.metaKey : event.ctrlKey)) return;
    event.preventDefault();
    step(by);
  };
  let turned = 0;
  const onwheel = (event: WheelEvent): void => {
    if (!event.ctrlKey || event.defaultPrevented) return;
    turned += event.deltaY;
    if (Math.abs(turned) < WHEEL_STEP) return;
    step(turned < 0 ? 1 : -1);
    turned = 0;
  };
  window.addEventListener("keydown", onkeydown, { capture: true });
  window.addEventListener("wheel", onwheel, { passive: true });
}
