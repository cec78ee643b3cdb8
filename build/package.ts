// npm run package -- [TARGET…]: builds this system's installers into release/. The target `dir` is the unpacked app.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { build, type Configuration, Platform } from "electron-builder";
import { NODE_RECORD } from "../core/services/models/node-runtime.ts";
import { ensureElectron } from "./electron.ts";
import { LICENCES } from "./licences.ts";
import { npm } from "./npm.ts";
import { copyNode } from "./shipped-node.ts";

const LLAMA = "node_modules/node-llama-cpp";
const LLAMA_BUILDS = "node_modules/@node-llama-cpp";
const AUDIO_DECODER = "node_modules/@humansignal/audio-file-decoder";
const NODE_FOLDER = "release/node";
/** The hardened runtime refuses the microphone, without asking the user, to an app that lacks its entitlement. */
const MAC_ENTITLEMENTS = "build/packaging/entitlements.mac.plist";
const system = { darwin: "mac", win32: "win" }[process.platform as string] ?? "linux";
const wantedBuild = new RegExp(`^${system}-${process.arch}(?:-vulkan|-metal)?$`);
const unwantedBuilds = readdirSync(LLAMA_BUILDS).filter((name) => !wantedBuild.test(name));

/** On Linux the Electron at hand is packaged, which may be the fallback. Elsewhere electron-builder downloads its own. */
async function electronAtHand(): Promise<Configuration> {
  if (system !== "linux") return {};
  const { executable } = await ensureElectron();
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: "1" };
  const version = execFileSync(executable, ["-p", "process.versions.electron"], { env, encoding: "utf8" });
  return { electronDist: dirname(executable), electronVersion: version.trim() };
}

/** The two engines and all that they import, wherever electron-builder puts them. */
function enginePackages(): string[] {
  const query = "#node-llama-cpp, #node-llama-cpp *, #transcribe-cpp, #transcribe-cpp *";
  const found = JSON.parse(npm(["query", "--package-lock-only", query])) as {
    name: string;
  }[];
  return [...new Set(found.map(({ name }) => `**/node_modules/${name}/**`))];
}

const config: Configuration = {
  ...(await electronAtHand()),
  appId: "org.memex.Memex",
  directories: { output: "release", buildResources: "build/packaging" },
  icon: "dist/icons/app.png",
  artifactName: "${productName}-${version}-${arch}.${ext}",
  publish: null,
  protocols: { name: "Memex capture", schemes: ["memex"] },
  npmRebuild: false,
  files: [
    "dist",
    "models",
    "!dist/.tsbuildinfo",
    `!${NODE_RECORD}`,
    // The sources are for building llama.cpp, which Memex never does. CUDA alone is 538 MB; Vulkan serves those GPUs.
    `!${LLAMA}/llama/{gitRelease.bundle,llama.cpp,localBuilds}{,/**}`,
    ...unwantedBuilds.map((name) => `!${LLAMA_BUILDS}/${name}{,/**}`),
    // Speech runs on the CPU. npm installs only this platform's build, but with it 44 MB for Vulkan.
    "!node_modules/@transcribe-cpp/*/*vulkan*",
    "!node_modules/{koffi/{doc,vendor},@koromix/*/musl_*}{,/**}",
    // These are in the bundle.
    "!node_modules/{mediabunny,@alexanderolsen/libsamplerate-js}/{dist,src}{,/**}",
  ],
  // A real Node cannot read the asar.
  asarUnpack: ["dist/{,chunks/}{model,speech}-host.worker*{,/**}", `${AUDIO_DECODER}/**`, ...enginePackages()],
  extraResources: [
    { from: "build/packaging", to: "bin", filter: [system === "win" ? "memex.cmd" : "memex"] },
    { from: NODE_FOLDER, to: "node" },
    // Emacs cannot load a file from inside the asar.
    { from: "emacs", to: "emacs" },
    { from: LICENCES, to: basename(LICENCES) },
  ],
  electronFuses: {
    // The memex command runs the app's binary as Node.
    runAsNode: true,
    enableNodeOptionsEnvironmentVariable: false,
    onlyLoadAppFromAsar: true,
    // Flipping a fuse breaks the signature, without which an arm64 Mac starts nothing.
    resetAdHocDarwinSignature: true,
  },
  linux: {
    target: ["AppImage", "deb"],
    // `memex` is the command line.
    executableName: "memex-app",
    category: "Office",
    maintainer: "The Memex contributors",
    syncDesktopName: true,
  },
  // Its menu entry would otherwise always pass --no-sandbox.
  appImage: { executableArgs: [] },
  deb: { recommends: ["git"], fpm: [`${resolve("build/packaging/memex-deb")}=/usr/bin/memex`] },
  mac: {
    target: "dmg",
    category: "public.app-category.productivity",
    identity: "-",
    minimumSystemVersion: "13.5",
    extendInfo: { LSUIElement: true, NSMicrophoneUsageDescription: "Memex listens only while you record a note." },
    entitlements: MAC_ENTITLEMENTS,
    entitlementsInherit: MAC_ENTITLEMENTS,
  },
  win: { target: "nsis" },
  nsis: { oneClick: true, perMachine: false },
};

copyNode(NODE_FOLDER);
// electron-builder signs nothing for a pull request, to keep certificates from it. An ad-hoc signature uses none.
process.env.CSC_FOR_PULL_REQUEST = "true";
const targets = process.argv.slice(2);
await build({ config, targets: Platform.current().createTarget(targets.length > 0 ? targets : null) });
