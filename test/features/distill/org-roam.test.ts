import { expect, it } from "vitest";
import { property } from "../../../core/formats/org/document.ts";
import { emacs } from "../../support/emacs.ts";
import { BREAD, BREAD_AGAIN, KNOTS, distillSandbox } from "./scripted-distiller.ts";

const drawer = (id: string) => `:PROPERTIES:\n:ID: ${id}\n:END:\n`;

it("org-roam sees each note and insight as a node, with a backlink on its source", async () => {
  const sandbox = await distillSandbox({
    "daily/2026-04-13.org": `${drawer("log")}#+TITLE: Monday\n* Baking\n${drawer("entry")}${BREAD}\n* Sailing\n${KNOTS}\n`,
    "daily/2026-04-20.org": `* Pizza\n${drawer("later")}${BREAD_AGAIN}\n`,
  });
  await sandbox.distill();
  const program = `(progn
    (require 'json)
    (require 'org-roam)
    (setq org-roam-directory ${JSON.stringify(sandbox.dir)}
          org-roam-db-location ${JSON.stringify(`${sandbox.home}/roam.db`)})
    (org-roam-db-sync)
    (princ (json-encode (mapcar (lambda (id)
      (vconcat (mapcar (lambda (link)
        (let ((node (org-roam-backlink-source-node link))) (vector (org-roam-node-id node) (org-roam-node-title node))))
        (org-roam-backlinks-get (org-roam-node-from-id id)))))
      '("entry" "log" "later")))))`;
  const printed = emacs(["--eval", program], sandbox.env);
  const bread = sandbox.memex.vault.org("notes/cold_dough_always_rises.org").doc;
  const knots = sandbox.memex.vault.org("notes/wet_rope_always_makes.org").doc;
  expect(JSON.parse(printed.slice(printed.indexOf("[[[")))).toEqual([
    [[property(bread, "ID"), "Cold dough always rises"]],
    [[property(knots, "ID"), "Wet rope always makes"]],
    [[property(bread.headlines[0]!, "ID"), "Insight from 2026-04-20"]],
  ]);
});

it("Emacs follows a file link to the very entry, however odd its title", async () => {
  const titles = [
    "Plain",
    "Twice",
    "twice",
    "TODO [#A] Tagged :x:",
    "Half [1/2]",
    "a::b 100%",
    "[[https://a.org][Link]]",
    "Čaj 茶",
    "",
  ];
  const log = titles.map((title, n) => `* ${title}\nWord${n} always comes here.\n`).join("");
  const sandbox = await distillSandbox({
    "daily/my [odd] log.org": `#+TITLE: Odd\n${log}`,
    "daily/b.md": `Intro.\n\n# Boat\n${KNOTS}\n`,
  });
  const { notes } = await sandbox.distill();
  expect(notes).toHaveLength(titles.length + 1);
  const program = `(dolist (file '(${notes.map(({ file }) => JSON.stringify(sandbox.path(file))).join(" ")}))
    (find-file file)
    (search-forward "Source: [")
    (org-open-at-point '(4))
    (princ (format "%s:%d\\n" (file-name-nondirectory buffer-file-name) (line-number-at-pos))))`;
  const reached = emacs(["-Q", "--eval", program], sandbox.env).trimEnd().split("\n");
  expect(reached).toEqual(notes.map(({ source }) => `${source.file.slice("daily/".length)}:${source.line}`));
});
