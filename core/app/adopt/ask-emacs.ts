// Asks the Emacs that the user has running for its Org settings. The form only reads variables.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import * as z from "zod";
import { errorCode, Problem } from "../../base/problem.ts";
import type { Settings } from "../../settings/types.ts";

const text = z.string().nullable();
const shape = z.object({
  agenda: z.array(z.string()),
  keywords: z.array(z.array(z.string())),
  drawer: text,
  dateStyle: text.optional(),
  attachments: text,
  notesFile: text,
  /** The targets of capture templates. `tree` is the kind of a datetree. */
  targets: z.array(z.object({ file: z.string(), tree: text })),
  journalDir: text,
  journalName: text,
  journalType: text,
  journalHeading: text,
  journalPrefix: text,
  denoteDir: text,
  roamDir: text,
  roamName: text,
  locks: z.boolean(),
});

/** Paths are absolute, but for `attachments`, which Org may have relative to each file. */
export type EmacsSetUp = z.infer<typeof shape>;

const WAIT_MS = 30_000;

// Packages are loaded so that settings made after loading count. The answer goes to a file, as emacsclient garbles long ones.
const FORM = String.raw`(progn
  (dolist (feature '(json org org-capture org-attach org-journal denote-journal denote-journal-extras org-roam-dailies))
    (ignore-errors (require feature nil t)))
  (let* ((value (lambda (name) (and (boundp name) (default-value name))))
         (text (lambda (name) (let ((it (funcall value name))) (and (stringp it) it))))
         (path (lambda (it &optional dir) (and (stringp it) (not (file-remote-p it)) (expand-file-name it dir))))
         (agenda (funcall value 'org-agenda-files))
         (attach (funcall text 'org-attach-id-dir))
         (daily (car-safe (funcall value 'org-roam-dailies-capture-templates)))
         (coding-system-for-write 'utf-8))
    (with-temp-file ANSWER
      (insert (json-encode (list
        (cons 'agenda (vconcat (delq nil (mapcar (lambda (it) (funcall path it org-directory))
          (if (stringp agenda) (org-read-agenda-file-list) agenda)))))
        (cons 'keywords (vconcat (mapcar (lambda (it) (vconcat (cdr it)))
          (let ((all (default-value 'org-todo-keywords))) (if (stringp (car all)) (list (cons 'sequence all)) all)))))
        (cons 'drawer (let ((it (funcall value 'org-log-into-drawer))) (if (stringp it) it (and it "LOGBOOK"))))
        (cons 'dateStyle (format "%s" (funcall value 'calendar-date-style)))
        (cons 'attachments (if (and attach (file-name-absolute-p attach)) (funcall path attach) attach))
        (cons 'notesFile (funcall path (funcall text 'org-default-notes-file) org-directory))
        (cons 'targets (vconcat (delq nil (mapcar (lambda (template)
          (let* ((target (nth 3 template)) (name (car-safe (cdr-safe target)))
                 (file (funcall path (if (symbolp name) (funcall text name) name) org-directory)))
            (and file (list (cons 'file file)
              (cons 'tree (and (string-match-p "\\(date\\|week\\)tree" (format "%s" (car target)))
                (if (or (eq (plist-get (nthcdr 5 template) :tree-type) 'week) (eq (car target) 'file+weektree)) "weektree" "datetree")))))))
          (funcall value 'org-capture-templates)))))
        (cons 'journalDir (funcall path (funcall text 'org-journal-dir)))
        (cons 'journalName (funcall text 'org-journal-file-format))
        (cons 'journalType (format "%s" (funcall value 'org-journal-file-type)))
        (cons 'journalHeading (let ((it (funcall text 'org-journal-date-format)))
          (and it (replace-regexp-in-string "%x" (let ((sample (format-time-string "%x" (encode-time 0 0 12 22 11 2033))))
            (dolist (pair '(("2033" . "%Y") ("33" . "%y") ("11" . "%m") ("22" . "%d")) sample)
              (setq sample (replace-regexp-in-string (car pair) (cdr pair) sample t t)))) it t t))))
        (cons 'journalPrefix (funcall text 'org-journal-date-prefix))
        (cons 'denoteDir (funcall path (or (funcall text 'denote-journal-directory) (funcall text 'denote-journal-extras-directory))))
        (cons 'roamDir (funcall path (funcall text 'org-roam-dailies-directory) (funcall text 'org-roam-directory)))
        (cons 'roamName (let ((it (cadr (or (cadr (memq :target daily)) (cadr (memq :if-new daily)))))) (and (stringp it) it)))
        (cons 'locks (if (funcall value 'create-lockfiles) t :json-false)))))))
  t)`;

export async function askEmacs({ environment }: Settings, signal: AbortSignal): Promise<EmacsSetUp> {
  const folder = mkdtempSync(join(tmpdir(), "memex-"));
  const answer = join(folder, "answer.json");
  const form = FORM.replace("ANSWER", () => `"${answer.replaceAll(/["\\]/g, "\\$&")}"`).replaceAll(/\n */g, " ");
  try {
    // With an alternate editor, emacsclient would start one.
    const env = { ...environment, ALTERNATE_EDITOR: undefined };
    await promisify(execFile)("emacsclient", ["--eval", form], { env, signal, timeout: WAIT_MS });
    return shape.parse(JSON.parse(readFileSync(answer, "utf8")));
  } catch (error) {
    signal.throwIfAborted();
    if (errorCode(error) === "ENOENT" && String(error).includes("spawn"))
      throw new Problem("no-emacs", "emacsclient was not found.", "Put it on the PATH, or go on without asking Emacs.");
    const said = /\*ERROR\*: (.*)/.exec((error as { stderr?: string }).stderr ?? "")?.[1];
    if (said)
      throw new Problem("no-emacs", `Emacs could not give its settings: ${said}.`, "Go on without asking Emacs.");
    throw new Problem(
      "no-emacs",
      "Emacs did not answer.",
      "Run M-x server-start in it, answer any prompt there, and try again.",
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
