;;; memex-view.el --- The buffers that show what Memex found  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; A read-only buffer that one request fills.  Text from notes is only
;; ever inserted as text, never read as Org or as Lisp.

;;; Code:

(require 'memex-files)

(defface memex-heading '((t :inherit bold))
  "The face of a question, or of a group of notes."
  :group 'memex)

(defface memex-quote '((t :inherit font-lock-doc-face))
  "The face of words quoted from a note."
  :group 'memex)

(defvar-local memex--view-job nil
  "The request that fills this buffer.")

(defvar memex-view-mode-map
  (let ((map (make-sparse-keymap)))
    (set-keymap-parent map (make-composed-keymap button-buffer-map special-mode-map))
    (define-key map "n" #'forward-button)
    (define-key map "p" #'backward-button)
    (define-key map "k" #'memex-view-cancel)
    map)
  "The keys of Memex's buffers.")

(define-derived-mode memex-view-mode special-mode "Memex"
  "Major mode for answers, related notes and other lists from Memex."
  (visual-line-mode)
  (buffer-disable-undo)
  (add-hook 'kill-buffer-hook (lambda () (memex--drop memex--view-job)) nil t))

(defun memex-view-cancel ()
  "Stop the work that this buffer is waiting for."
  (interactive nil memex-view-mode)
  (memex--interrupt memex--view-job))

(defun memex--insert-line (text &optional face)
  "Insert TEXT, in FACE, as a paragraph that is indented by two columns."
  (insert (apply #'propertize (concat text "\n") 'line-prefix "  " 'wrap-prefix "  " (and face (list 'face face)))))

(defun memex--insert-heading (text)
  "Insert TEXT as a heading."
  (insert (propertize text 'face 'memex-heading) "\n"))

(defun memex--insert-button (label action)
  "Insert a button with LABEL, to call ACTION with no argument."
  (insert-text-button label 'action (lambda (_button) (funcall action)) 'follow-link t))

(defun memex--insert-place (place)
  "Insert a line with a button that opens PLACE, a hit, a citation or a note."
  (cl-destructuring-bind (&key title file line page date private &allow-other-keys) place
    (memex--insert-button (if (member title '(nil "")) file title)
                          (lambda () (memex--visit place 'other-window)))
    (insert (propertize (concat "  " file
                                (cond (page (format ", page %d" page)) (line (format ":%d" line)))
                                (and date (concat "  " date))
                                (and (memex--true-p private) "  private"))
                        'face 'shadow)
            "\n")))

(defun memex--with-face (text ranges face)
  "Return a copy of TEXT with FACE on RANGES.
Memex counts those in UTF-16, where an emoji is two."
  (let ((marked (copy-sequence text))
        (units (encode-coding-string text 'utf-16le)))
    (cl-flet ((index (unit) (length (decode-coding-string (substring units 0 (* 2 unit)) 'utf-16le))))
      (cl-loop for range across (vconcat ranges)
               do (add-face-text-property (index (aref range 0)) (index (aref range 1)) face nil marked)))
    marked))

(defun memex--insert-passage (passage)
  "Insert PASSAGE, a citation, under its place and with its answering words marked."
  (cl-destructuring-bind (&key role replaced lead todo text marks highlights &allow-other-keys) passage
    (insert "\n")
    (when-let* ((status (if replaced "Replaced" (cdr (assoc role '(("later" . "Later") ("earlier" . "Earlier")))))))
      (insert (propertize (concat status ": ") 'face 'warning)))
    (memex--insert-place passage)
    (let ((start (point)))
      (memex--insert-line (concat (and (not (equal lead "")) (concat lead "\n"))
                                  (and todo (concat todo " "))
                                  (memex--with-face (memex--with-face text highlights 'bold) marks 'match)))
      (add-face-text-property start (point) 'memex-quote t))))

(cl-defun memex--view (name title command input render &key (mode #'memex-view-mode) keys label select)
  "Show the buffer NAME with TITLE, and fill it from COMMAND run on INPUT.
RENDER inserts the output, given that and its wording for a person.  MODE
is the major mode, and KEYS says what else it can do.  LABEL stands in
the buffer meanwhile.  With SELECT, it becomes the current buffer."
  (memex--connect)
  (let ((buffer (get-buffer-create name)))
    (cl-labels
        ((fill (insert)
           (when (buffer-live-p buffer)
             (with-current-buffer buffer
               (let ((inhibit-read-only t))
                 (erase-buffer)
                 (memex--insert-heading title)
                 (insert "\n")
                 (funcall insert))
               (goto-char (or (next-button (point-min)) (point-min)))
               (dolist (window (get-buffer-window-list nil nil t))
                 (set-window-point window (point))))))
         (start (&rest _)
           (memex--drop memex--view-job)
           (fill (lambda () (insert (propertize (concat label "…") 'face 'shadow))))
           (let (passages)
             (cl-flet ((wait (text face)
                         (fill (lambda ()
                                 (insert (propertize text 'face face) "\n")
                                 (mapc #'memex--insert-passage passages)))))
               (setq memex--view-job
                     (memex--request
                      command input
                      (lambda (output text) (fill (lambda () (funcall render output text))))
                      :else (lambda (cause) (wait cause 'warning))
                      :found (lambda (found)
                               (setq passages found)
                               (wait (concat label "…") 'shadow))
                      :label label))))))
      (with-current-buffer buffer
        (memex--drop memex--view-job)
        (funcall mode)
        (setq header-line-format (concat keys "n/p move  g again  k cancel  q quit"))
        (setq-local revert-buffer-function #'start)
        (start)))
    (if select (pop-to-buffer buffer) (display-buffer buffer))))

(provide 'memex-view)
;;; memex-view.el ends here
