;; Gives the entry titled "Target" a keyword with `org-todo', logging as Memex does. Arguments: KEYWORD FILE ...  -*- lexical-binding: t -*-
(require 'org)
(require 'org-clock)
(setq org-todo-keywords '((sequence "TODO(!)" "NEXT(!)" "WAITING(!)" "|" "DONE(!)" "CANCELLED(!)"))
      org-log-done 'time
      org-clock-in-resume t
      org-clock-auto-clock-resolution nil
      org-log-into-drawer t
      org-adapt-indentation nil
      org-auto-align-tags nil
      make-backup-files nil
      system-time-locale "C")
(fset 'y-or-n-p (lambda (_prompt) t))

(while command-line-args-left
  (let ((keyword (pop command-line-args-left)))
    (find-file (pop command-line-args-left))
    (re-search-forward "^\\*+ .*Target")
    ;; Emacs stops only a clock that it knows to be running.
    (when (save-excursion (re-search-forward "CLOCK: \\[[^]]*\\]$" nil t))
      (org-clock-in))
    (org-todo keyword)
    ;; Interactively, the command loop does this.
    (when (memq 'org-add-log-note post-command-hook) (org-add-log-note))
    (save-buffer)))
