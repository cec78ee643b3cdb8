;;; memex-journal.el --- Add captures to an encrypted journal  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Memex has no key, so it keeps the captures for an encrypted journal
;; outside the notes.  This adds them, through EasyPG or org-crypt.

;;; Code:

(require 'memex-files)
(require 'org)
(require 'org-crypt)

(defconst memex--encrypted-name "\\.\\(gpg\\|asc\\|age\\)\\'"
  "Matches the name of a file that is encrypted whole.")

(defun memex--call (command input)
  "Run COMMAND on the plist INPUT, wait for it, and return its output."
  (let (done output failure)
    (memex--request command input
                    (lambda (result _text) (setq output result done t))
                    :else (lambda (cause) (setq failure cause done t)))
    (while (not done) (accept-process-output nil 0.02))
    (when failure (user-error "%s" failure))
    output))

(defun memex--landing-step (id)
  "Return what to do next in this buffer to add the capture ID."
  (memex--call (intern "encrypted step")
               (list :id id :text (buffer-substring-no-properties (point-min) (point-max)))))

(defun memex--insert-capture (id)
  "Add the capture ID to this buffer, decrypting the entry that takes it."
  (let ((next (memex--landing-step id)))
    (while (equal (plist-get next :step) "decrypt")
      (goto-char (point-min))
      (forward-line (1- (plist-get next :line)))
      (unless (org-at-encrypted-entry-p)
        (user-error "Line %d of %s cannot be decrypted" (plist-get next :line) (buffer-name)))
      (org-decrypt-entry)
      (setq next (memex--landing-step id)))
    (when (equal (plist-get next :step) "insert")
      (goto-char (1+ (plist-get next :at)))
      (insert (plist-get next :text)))))

(defun memex--encrypt-around (id)
  "Encrypt the outermost entry around the capture ID that is meant to be."
  (goto-char (point-min))
  (search-forward id)
  (org-back-to-heading t)
  (let (outermost)
    (while (org-up-heading-safe)
      (when (or (member "crypt" (org-get-tags nil t))
                ;; It was just decrypted, and has a tag of the user's own.
                (save-excursion (org-end-of-meta-data 'standard)
                                (get-text-property (point) 'org-crypt-checksum)))
        (setq outermost (point))))
    (when outermost
      (goto-char outermost)
      (org-encrypt-entry)))
  (goto-char (point-min))
  (when (search-forward id nil t)
    (user-error "The entry was not encrypted, so %s is left as it was" (buffer-name))))

(defun memex--land (capture)
  "Add CAPTURE to its log and save that.  After any failure, Memex still has it."
  (let* ((id (plist-get capture :id))
         (path (plist-get capture :path))
         (whole (string-match-p memex--encrypted-name path)))
    ;; Without a handler, Emacs would save plain text under that name.
    (when (and whole (not (find-file-name-handler path 'write-region)))
      (user-error "Emacs is not set up to encrypt %s" (file-name-nondirectory path)))
    (make-directory (file-name-directory path) t)
    (with-current-buffer (find-file-noselect path)
      (when (buffer-modified-p) (user-error "Save or revert %s first" (buffer-name)))
      (unless (derived-mode-p 'org-mode) (org-mode))
      (let ((buffer-auto-save-file-name nil))
        (unwind-protect
            (atomic-change-group
              (org-with-wide-buffer
               (memex--insert-capture id)
               (unless whole (memex--encrypt-around id)))
              (save-buffer))
          (set-buffer-modified-p nil))))
    (memex--call (intern "encrypted dismiss") (list :id id))))

;;;###autoload
(defun memex-land-journal ()
  "Add the captures that wait for your encrypted journal, and save it."
  (interactive)
  (let ((captures (append (plist-get (memex--call 'encrypted nil) :captures) nil)))
    (mapc #'memex--land captures)
    (memex--say (pcase (length captures)
                  (0 "No capture waits for the encrypted journal.")
                  (1 "Added 1 entry to the encrypted journal.")
                  (count (format "Added %d entries to the encrypted journal." count))))))

(provide 'memex-journal)
;;; memex-journal.el ends here
