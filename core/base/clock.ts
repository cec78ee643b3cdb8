/** The time now. Node reads the system's time zone only once, so this makes it look again, for a laptop that travels. */
export function systemClock(): Date {
  // Deleting the variable, though it is not there, is what resets Node's copy of the zone.
  if (process.env.TZ === undefined) delete process.env.TZ;
  return new Date();
}

/** Whether `ms` have passed since a time. A clock that was set back meanwhile can at worst double the wait. */
export function hasPassed(ms: number, since: number, now = Date.now()): boolean {
  return Math.abs(now - since) >= ms;
}
