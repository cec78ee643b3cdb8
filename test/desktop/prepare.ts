// Playwright's global set-up: finds Electron and chooses the time zone, once for every test.
import { ensureElectron } from "../../build/electron.ts";
import { missingPackages } from "./screen.ts";

/** A zone in which it is now noon, so that no test crosses midnight, a change of the clocks or the sample's appointment. */
function zoneAtNoon(): string {
  const behind = new Date().getUTCHours() - 12;
  return `Etc/GMT${behind < 0 ? "" : "+"}${behind}`;
}

export default async function prepare() {
  process.env.TZ = zoneAtNoon();
  const missing = missingPackages();
  if (missing.length > 0) {
    const reason = `The desktop tests need Linux with these packages: ${missing.join(" ")}.`;
    if (process.env.CI) throw new Error(reason);
    console.error(`${reason} They are skipped.`);
  } else if (!process.env.MEMEX_TEST_APP) process.env.ELECTRON_UNDER_TEST = (await ensureElectron()).executable;
}
