import { defineConfig } from "@playwright/test";
import desktop from "../../playwright.config.ts";

export default defineConfig(desktop, {
  testDir: ".",
  globalSetup: "../desktop/prepare.ts",
  timeout: 30 * 60_000,
  expect: { timeout: 10 * 60_000 },
});
