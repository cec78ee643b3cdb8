// npm run eval -- DIR [NAME…]
// The chat model is smollm3-3b, unless MEMEX_MODEL names another. Those in the catalogue are pulled if missing.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { devModels } from "../../build/dev-models.ts";
import { findModel } from "../../models/catalogue.ts";
import { chooseScripts } from "../support/scripts.ts";

const [dir, ...names] = process.argv.slice(2);
const folder = resolve(process.env.INIT_CWD ?? ".", dir ?? "");
if (!dir || !existsSync(folder)) {
  console.error("Name the folder of evaluation sets: npm run eval -- DIR [NAME…]. See docs/figures.md.");
  process.exit(2);
}

const chosen = Object.entries(process.env).filter(([key]) => /^MEMEX_(?:\w*MODEL\w*|REMOTE_\w+|THREADS)$/.test(key));
const { MEMEX_MODEL: chat = "smollm3-3b" } = process.env;
const env = { ...(await devModels(findModel(chat) ? chat : undefined)), ...Object.fromEntries(chosen) };
console.log(`Models: ${env.MEMEX_MODEL}, ${env.MEMEX_EMBED_MODEL}, ${env.MEMEX_RANK_MODEL}`);
for (const { name, exports } of await chooseScripts(import.meta.url, "evaluate", names)) {
  console.log(`\n== ${name}`);
  await exports.evaluate(folder, env);
}
