;;; memex-files.el --- Keep buffers and Memex's writes in step  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Opens the places that Memex names, rereads the files that it writes,
;; and sees that it knows of unsaved changes.

;;; Code:

(require 'memex-process)
(require 'xref)

(declare-function org-reveal "org" (&optional siblings))
(declare-function doc-view-goto-page "doc-view" (page))
(declare-function pdf-view-goto-page "ext:pdf-view" (page &optional window))

(defcustom memex-lock-files t
  "Non-nil means that notes get lock files, whatever `create-lockfiles' says.
A lock file beside a note is how Memex knows to wait for unsaved changes."
  :type 'boolean
  :group 'memex)

(defun memex--in-folder-p ()
  "Return non-nil if the current buffer visits a file in the memex folder."
  (and memex--folder buffer-file-name
       (not (file-remote-p buffer-file-name))
       (or (string-prefix-p memex--folder buffer-file-name)
           (file-in-directory-p buffer-file-name memex--folder))))

(defun memex--report-save ()
  "Tell Memex that the current buffer was saved."
  (when (and (memex--running-p) (memex--in-folder-p))
    (memex--request 'saved (list :path buffer-file-name) #'ignore)))

(defun memex--attend ()
  "Let Memex know when the current buffer is edited or saved, if it is a note."
  (when (memex--in-folder-p)
    (add-hook 'after-save-hook #'memex--report-save nil t)
    (when (and memex-lock-files (or (not create-lockfiles) lock-file-name-transforms))
      (unlock-buffer)
      (setq-local create-lockfiles t
                  lock-file-name-transforms nil)
      (lock-buffer))))

(defun memex--attend-all ()
  "Attend to every note that is or will be visited."
  ;; A change of major mode, as in a revert, clears a buffer's own variables.
  (add-hook 'after-change-major-mode-hook #'memex--attend)
  (dolist (buffer (buffer-list))
    (with-current-buffer buffer
      (with-demoted-errors "Memex: %S" (memex--attend)))))

(add-hook 'memex--opened-hook #'memex--attend-all)

(defun memex--reread (path)
  "Revert the buffer that visits PATH, unless it is modified."
  (let ((buffer (find-buffer-visiting path)))
    (when (and buffer (file-exists-p path))
      (with-current-buffer buffer
        (unless (or (buffer-modified-p) (verify-visited-file-modtime))
          (with-demoted-errors "Memex: %S"
            (save-restriction
              (revert-buffer 'ignore-auto 'noconfirm 'preserve-modes))))))))

(add-hook 'memex--changed-functions #'memex--reread)

(defun memex--find-nearest (text)
  "Move to the line nearest to point that has the opening of TEXT, if one does."
  (let ((opening (truncate-string-to-width (or (car (split-string text "\n" t "[ \t]+")) "") 40))
        (origin (point))
        nearest)
    (unless (string-empty-p opening)
      (goto-char (point-min))
      (while (search-forward opening nil t)
        (when (or (not nearest)
                  (< (abs (- (line-beginning-position) origin)) (abs (- nearest origin))))
          (setq nearest (line-beginning-position))))
      (goto-char (or nearest origin)))))

(defun memex--go-to-line (line text)
  "Go to LINE as it was saved, where TEXT stands, and unfold it."
  (let ((position (save-restriction
                    (widen)
                    (goto-char (point-min))
                    (forward-line (1- line))
                    (when (buffer-modified-p) (memex--find-nearest text))
                    (point))))
    (unless (<= (point-min) position (1- (point-max))) (widen))
    (goto-char position))
  (when (derived-mode-p 'org-mode)
    (org-reveal '(4))))

(defun memex--visit (place &optional other-window)
  "Open PLACE, a hit or a citation; in another window if OTHER-WINDOW."
  (cl-destructuring-bind (&key file line matchLine quoteLine quote title page waiting
                               &allow-other-keys)
      place
    ;; A note's name may start with a tilde.
    (let ((path (concat memex--folder file)))
      (cond
       ((memex--true-p waiting)
        (memex--say (format "This capture is waiting for the inbox: %s" title)))
       ((not (file-exists-p path))
        (memex--say (format "%s is no longer there." file)))
       (t
        (xref-push-marker-stack)
        (memex--reread path)
        (if other-window (find-file-other-window path) (find-file path))
        (cond
         ((not page)
          (memex--go-to-line (or matchLine line 1)
                             (or (and quote (nth (- matchLine quoteLine) (split-string quote "\n"))) title "")))
         ((derived-mode-p 'pdf-view-mode) (pdf-view-goto-page page))
         ((derived-mode-p 'doc-view-mode) (doc-view-goto-page page))))))))

(defun memex--at-point (then)
  "Call THEN with the file and the line at point, as Memex names them.
Memex reads what is on disk, so this offers to save the buffer first."
  (let* ((buffer (or (buffer-base-buffer) (current-buffer)))
         (path (buffer-file-name buffer)))
    (when (or (not path) (file-remote-p path))
      (user-error "This buffer visits no note"))
    (when (buffer-modified-p buffer)
      (unless (y-or-n-p (format "Memex reads what is saved.  Save %s? " (buffer-name buffer)))
        (user-error "Save the buffer first"))
      (with-current-buffer buffer (save-buffer)))
    (memex--reread path)
    (let ((line (line-number-at-pos nil t)))
      (memex--request
       'locate (list :path path)
       (lambda (found _text)
         (if (plist-get found :file)
             (funcall then (plist-get found :file) line)
           (memex--say (format "%s is not in %s." (abbreviate-file-name path)
                               (abbreviate-file-name memex--folder)))))))))

(provide 'memex-files)
;;; memex-files.el ends here
