import { defineConfig } from "vitest/config";

const minutes = 60_000;
const setupFiles = ["test/support/setup.ts"];
const platforms = {
  setupFiles,
  fileParallelism: false,
  sequence: { groupOrder: 2 },
  testTimeout: 10 * minutes,
  hookTimeout: 20 * minutes,
};

export default defineConfig({
  test: {
    // Vitest's default leaves one core free, which on two cores is half of them.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "core",
          setupFiles,
          include: ["test/**/*.test.ts"],
          exclude: ["test/{formats,window}/**", "test/model/**", "test/desktop/**", "test/platforms/**"],
          testTimeout: 3 * minutes,
          hookTimeout: 3 * minutes,
        },
      },
      {
        // A model uses every core, so these run one file at a time, after the rest.
        test: {
          name: "model",
          setupFiles,
          include: ["test/model/**/*.test.ts"],
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 10 * minutes,
          hookTimeout: 20 * minutes,
        },
      },
      // The pure layers need no model, display, download or build.
      {
        test: {
          name: "fast",
          setupFiles,
          include: ["test/{formats,window}/**/*.test.ts"],
          testTimeout: minutes,
        },
      },
      // These need servers, a mounted disk or Wine. `npm test` runs only the quick ones.
      { test: { ...platforms, name: "platforms", include: ["test/platforms/**/*.test.ts"] } },
      {
        test: { ...platforms, name: "quick-platforms", include: ["test/platforms/{ssh,ordinary-user,proxy*}.test.ts"] },
      },
    ],
  },
});
