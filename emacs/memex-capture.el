;;; memex-capture.el --- Capture to Memex, with a link back  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Captures the region, or a line from the minibuffer.

;;; Code:

(require 'memex-files)
(require 'memex-journal)
(require 'org)
(require 'org-id)

(defcustom memex-capture-link t
  "When a capture gets a link to the place where it was made."
  :type '(choice (const :tag "Wherever Org can make one" t)
                 (const :tag "Only for a region" region)
                 (const :tag "Never" nil))
  :group 'memex)

(defcustom memex-file-captures t
  "Non-nil means that a capture is filed at once, not left in the inbox."
  :type 'boolean
  :group 'memex)

(defvar memex--draft nil
  "What was typed for a capture and not sent, to offer again.")

(defvar memex--capture-map
  (let ((map (make-sparse-keymap)))
    (set-keymap-parent map minibuffer-local-map)
    (define-key map (kbd "C-j") #'newline)
    map)
  "The keys of the capture prompt.")

(defun memex--read-capture (prompt)
  "Read a text with PROMPT.  After a quit, it is offered again."
  (prog1 (minibuffer-with-setup-hook
             (lambda ()
               (add-hook 'minibuffer-exit-hook
                         (lambda () (setq memex--draft (minibuffer-contents-no-properties)))
                         nil t))
           ;; No history, which `savehist-mode' would write to disk.
           (read-from-minibuffer prompt memex--draft memex--capture-map nil t nil t))
    (setq memex--draft nil)))

(defun memex--link-here ()
  "Return an Org link to point, or nil.  No buffer is changed to make it."
  (let ((org-id-link-to-org-use-id 'use-existing)
        ;; Outside Org the link would quote the line, which may hold a secret.
        (org-link-context-for-files (derived-mode-p 'org-mode))
        (org-stored-links nil)
        (inhibit-message t)
        ;; With a region, the link would quote all of it.
        (mark-active nil))
    (let ((link (ignore-errors (org-store-link nil))))
      (when (and link (string-match org-link-bracket-re link))
        (let* ((given (match-string-no-properties 2 link))
               (target (org-link-unescape (match-string-no-properties 1 link)))
               (words (if (member given (list nil target)) (buffer-name) given))
               ;; Memex would take these words for a project, a tag or a priority.
               (marker " [+#!]"))
          (when (and buffer-file-name (string-prefix-p "file:" target)
                     (or (string-match-p marker target) (not (string-search "::" target))))
            (setq target (format "file:%s::%d" (abbreviate-file-name buffer-file-name)
                                 (line-number-at-pos nil t))))
          (org-link-make-string target (replace-regexp-in-string marker " " words)))))))

(defun memex--region-text ()
  "Return the text of the region, with each paragraph of prose on one line.
Memex files each line of a note as a fact."
  (let ((text (substring-no-properties (funcall region-extract-function nil))))
    (if (or (derived-mode-p 'prog-mode 'conf-mode) (bound-and-true-p rectangle-mark-mode)
            (string-match-p "^[ \t]*\\([-+*]+ \\|[0-9]+[.)] \\|[#|:>]\\|```\\)" text))
        text
      (with-temp-buffer
        (insert text)
        (let ((fill-column most-positive-fixnum)
              (sentence-end-double-space nil))
          (fill-region (point-min) (point-max)))
        (buffer-substring-no-properties (point-min) (point-max))))))

(defun memex--with-link (text link apart)
  "Return TEXT with LINK, on a line of its own if APART or after a block.
In a note, a line of its own would be filed as a fact of its own."
  (cond ((not link) text)
        ((or apart (string-match-p "^[ \t]*\\(#\\+\\|[|:]\\|```\\).*\\'\\|\\`\\(TODO\\|NEXT\\)\\b" text))
         (concat text "\n" link))
        (t (let ((tags (string-match-p "\\( +[#@][^ \n]+\\)*\\'" text)))
             (concat (substring text 0 tags) " " link (substring text tags))))))

(defun memex--entry-text ()
  "Return the text from the headline at point to the next one."
  (buffer-substring-no-properties (point) (save-excursion (outline-next-heading) (point))))

(defun memex--encrypted-p (position)
  "Return non-nil if the text at POSITION is stored encrypted."
  (or (string-match-p memex--encrypted-name (or (buffer-file-name (buffer-base-buffer)) ""))
      (and (derived-mode-p 'org-mode)
           (org-with-point-at position
             (and (not (org-before-first-heading-p))
                  (let ((org-use-tag-inheritance t)
                        (org-tags-exclude-from-inheritance nil))
                    (member "crypt" (org-get-tags))))))))

(defun memex--privacy-context (start end)
  "Return the text in which a private tag would cover START to END."
  (save-excursion
    (save-restriction
      (widen)
      (cond
       ((memex--encrypted-p start)
        ":crypt:")
       ((derived-mode-p 'org-mode)
        (goto-char (point-min))
        (let ((parts (list (org-make-tag-string org-file-tags)
                           (unless (org-at-heading-p) (memex--entry-text)))))
          (goto-char (max start (1- end)))
          (unless (org-before-first-heading-p)
            (org-back-to-heading t)
            (push (memex--entry-text) parts))
          (goto-char start)
          (unless (org-before-first-heading-p)
            (org-back-to-heading t)
            (push (memex--entry-text) parts)
            (while (org-up-heading-safe) (push (memex--entry-text) parts)))
          (string-join (remq nil parts) "\n")))
       ;; Elsewhere a tag anywhere covers the whole file.
       ((and (derived-mode-p 'text-mode) (< (buffer-size) 1000000))
        (buffer-substring-no-properties (point-min) (point-max)))))))

(defun memex--capture (kind prompt later)
  "Capture the region, or a text read with PROMPT.
KIND is nil, `:task' or `:journal'.  LATER reverses `memex-file-captures'."
  ;; The process starts while the user types, and a missing one is told of first.
  (memex--connect)
  (let* ((region (use-region-p))
         (start (if region (region-beginning) (point)))
         (end (if region (region-end) (point)))
         (encrypted (or (memex--encrypted-p start) (memex--encrypted-p (max start (1- end)))))
         ;; A link would quote a headline that is stored encrypted.
         (link (and (not encrypted)
                    (if region memex-capture-link (eq memex-capture-link t))
                    (save-excursion (goto-char start) (memex--link-here))))
         (source (and (or region link)
                      (list :path (buffer-file-name (buffer-base-buffer))
                            :context (memex--privacy-context start end))))
         (text (string-trim (if region (memex--region-text) (memex--read-capture prompt))))
         (apart (or kind (and region (derived-mode-p 'prog-mode))))
         (command (if (xor later memex-file-captures) 'note 'capture))
         (failed (lambda (cause)
                   (kill-new text)
                   (memex--say (concat cause " Your text is in the kill ring.")))))
    (when (string-empty-p text) (user-error "There is nothing to capture"))
    (when (and region encrypted (not (y-or-n-p "This text is encrypted, and a capture is not.  Capture it? ")))
      (user-error "Nothing was captured"))
    (deactivate-mark)
    (memex--request
     'locate source
     (lambda (found _text)
       (memex--request
        command
        `(:text ,(concat (memex--with-link text link apart)
                         (and (memex--true-p (plist-get found :private)) "\n@personal"))
                :channel "emacs"
                ,@(and kind (list kind t)))
        (lambda (output receipt)
          (memex--say receipt)
          (when (memex--true-p (plist-get output :encrypted))
            ;; It may ask for a passphrase, which cannot be done while a reply is handled.
            (run-at-time 0 nil #'memex-land-journal)))
        :else failed :label "Capturing" :keep t))
     :else failed :keep t)))

;;;###autoload
(defun memex-capture (&optional later)
  "Capture the region, or else a text from the minibuffer, with a link back.
It is filed at once; with the prefix argument LATER it stays in the inbox.
What is captured from a private entry is private too."
  (interactive "P")
  (memex--capture nil "Capture: " later))

;;;###autoload
(defun memex-capture-task (&optional later)
  "Capture a task, as `memex-capture' does a note.
With the prefix argument LATER it stays in the inbox."
  (interactive "P")
  (memex--capture :task "Task: " later))

;;;###autoload
(defun memex-capture-journal (&optional later)
  "Capture an entry for today's log, as `memex-capture' does a note.
With the prefix argument LATER it stays in the inbox."
  (interactive "P")
  (memex--capture :journal "Journal: " later))

(provide 'memex-capture)
;;; memex-capture.el ends here
