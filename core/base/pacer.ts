// Long loops share the event loop with the hotkey. They take turns, one short slice each, however many there are.
const SLICE_MS = 5;

const waiting: (() => void)[] = [];
/** A pause can be called off, so it is looked at this often. */
const LOOK_MS = 20;
let pausedUntil = 0;

function nextTurn(): void {
  const pause = pausedUntil - performance.now();
  if (pause > 0) return void setTimeout(nextTurn, Math.min(pause, LOOK_MS));
  waiting.shift()?.();
  if (waiting.length > 0) setImmediate(nextTurn);
}

/** Holds every paced loop from now, to leave the processor to a window that is opening or being typed in. */
export function pauseLoops(ms: number): void {
  pausedUntil = performance.now() + ms;
}

/** Await the result inside a long loop: it gives the event loop a turn every few milliseconds. */
export function createPacer(): () => Promise<void> | undefined {
  let since = performance.now();
  return () => {
    if (performance.now() - since < SLICE_MS) return undefined;
    return new Promise((resolve) => {
      const resume = (): void => {
        since = performance.now();
        resolve();
      };
      if (waiting.push(resume) === 1) setImmediate(nextTurn);
    });
  };
}
