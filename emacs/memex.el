;;; memex.el --- Capture to, search and ask your Org notes with Memex  -*- lexical-binding: t; -*-

;; Version: 0.2.0
;; Package-Requires: ((emacs "28.1"))
;; Keywords: outlines, convenience
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Memex looks after a folder of Org files with a model on your own
;; computer.  This package brings it into Emacs, through one process of
;; the `memex' program.  Bind `memex-command-map' to a key:
;;
;;   (global-set-key (kbd "C-c m") 'memex-command-map)
;;
;; The manual is docs/emacs.md.

;;; Code:

(require 'memex-capture)
(require 'memex-search)
(require 'memex-view)

;;;; Ask

(defvar memex-ask-history nil
  "The questions that were asked.")

(defvar-local memex--question nil
  "The question that this buffer answers.")

(defvar memex-answer-mode-map
  (let ((map (make-sparse-keymap)))
    (set-keymap-parent map memex-view-mode-map)
    (define-key map "a" #'memex-ask)
    map)
  "The keys of the buffer with an answer.")

(define-derived-mode memex-answer-mode memex-view-mode "Memex Answer"
  "Major mode for an answer from the notes, with its citations.")

(defun memex--insert-answer (answer _text)
  "Insert ANSWER with a button for each citation."
  (insert (plist-get answer :answer) "\n")
  (mapc #'memex--insert-passage (plist-get answer :citations))
  (when (plist-get answer :by)
    (insert "\n" (propertize (format "Chosen by %s" (plist-get answer :by)) 'face 'shadow) "\n")))

;;;###autoload
(defun memex-ask (question)
  "Answer QUESTION from the notes, in a buffer with citations that open.
Asked from that buffer, it may follow up the question before."
  (interactive (list (read-string "Ask your notes: " nil 'memex-ask-history nil t)))
  (when (string-blank-p question) (user-error "There is nothing to ask"))
  (memex--view "*Memex answer*" question
               'ask `(:question ,question ,@(and memex--question (list :previous memex--question)))
               #'memex--insert-answer
               :mode #'memex-answer-mode :keys "RET open  a follow up  "
               :label "Answering" :select t)
  (setq memex--question question))

;;;; Related notes

(defun memex--insert-related (around _text)
  "Insert the lists of notes in AROUND."
  (memex--insert-place (plist-get around :note))
  (let ((start (point)))
    (pcase-dolist (`(,key . ,heading)
                   '((:links . "Links to") (:backlinks . "Links here")
                     (:mentions . "Mentioned, with no link") (:related . "Related")))
      (when (> (length (plist-get around key)) 0)
        (insert "\n")
        (memex--insert-heading heading)
        (cl-loop for hit across (plist-get around key)
                 do (memex--insert-place hit)
                 (unless (or (equal (plist-get hit :kind) "fact") (equal (plist-get hit :snippet) ""))
                   (memex--insert-line (memex--one-line (plist-get hit :snippet) 200))))))
    (when (= start (point))
      (insert "\nNo note links here or is similar.\n"))))

;;;###autoload
(defun memex-related ()
  "List the notes that link to, mention or resemble the entry at point."
  (interactive)
  (memex--at-point
   (lambda (file line)
     (memex--view "*Memex related*" "Around this entry"
                  'neighbours (list :file file :line line) #'memex--insert-related
                  :keys "RET open  " :label "Looking"))))

;;;; Today and the week

(defun memex--insert-day-item (item)
  "Insert a line for ITEM, with a button unless it is an event from a calendar."
  (cl-destructuring-bind (&key ((:when date)) todo title event late span category &allow-other-keys) item
    (insert (format "  %-11s  " (mapconcat #'identity (delq nil (list (plist-get date :time) (plist-get date :until))) "-"))
            (propertize (concat category ": ") 'face 'shadow)
            (if todo (concat todo " ") ""))
    (if event
        (insert title)
      (memex--insert-button title (lambda () (memex--visit item 'other-window))))
    (dolist (note (list (plist-get event :location)
                        (and span (format "day %d of %d" (aref span 0) (aref span 1)))
                        (cond ((> late 0) (format "%d d. ago" late))
                              ((< late 0) (format "due in %d d." (- late)))
                              ((equal (plist-get date :kind) "deadline") "due"))))
      (when note (insert (propertize (concat ", " note) 'face 'shadow))))
    (insert "\n")))

(defun memex--insert-days (agenda _text)
  "Insert the days of AGENDA, and then what could not be read."
  (cl-loop for day across (plist-get agenda :days)
           do (memex--insert-heading
               (format-time-string "%F %A" (date-to-time (concat (plist-get day :date) "T12:00:00Z")) t))
           (when (= 0 (length (plist-get day :items))) (memex--insert-line "Nothing planned." 'shadow))
           (mapc #'memex--insert-day-item (plist-get day :items))
           (insert "\n"))
  (cl-loop for entry across (plist-get agenda :unevaluated)
           do (memex--insert-place entry)
           (memex--insert-line (concat "Its date is not worked out. " (plist-get entry :reason)) 'warning))
  (cl-loop for problem across (plist-get agenda :problems)
           do (memex--insert-line (plist-get problem :reason) 'warning)))

;;;###autoload
(defun memex-week (&optional today)
  "Show the next seven days, with the events of your calendars.
With a prefix argument TODAY, show only today."
  (interactive "P")
  (memex--view "*Memex week*" (if today "Today" "The next seven days")
               'agenda (list (if today :today :week) t) #'memex--insert-days
               :keys "RET open  " :label "Reading" :select t))

;;;; Distill and undo

(defun memex--insert-actions (&rest actions)
  "Insert a line of buttons, one for each of ACTIONS.
An action is (LABEL COMMAND ID).  Once one has run, what came of it takes
the line's place."
  (let ((start (point-marker))
        (end (make-marker))
        busy)
    (cl-flet ((done (_output text)
                (memex--say text)
                (when (buffer-live-p (marker-buffer start))
                  (with-current-buffer (marker-buffer start)
                    (let ((inhibit-read-only t))
                      ;; The markers meet when the buffer is filled anew.
                      (when (< start end)
                        (save-excursion
                          (goto-char start)
                          (delete-region start end)
                          (insert (propertize text 'face 'success)))))))))
      (pcase-dolist (`(,label ,command ,id) actions)
        (memex--insert-button
         (format "[%s]" label)
         (lambda ()
           (unless (memq busy memex--jobs)
             (setq busy (memex--request command (list :id id) #'done :label label :keep t)))))
        (insert " ")))
    (set-marker end (point))
    (insert "\n\n")))

(defun memex--insert-distilled (result text)
  "Insert the notes and suggestions of RESULT, or else TEXT."
  (cl-destructuring-bind (&key notes suggestions read waiting reason &allow-other-keys) result
    (cl-loop for note across notes
             do (insert (if (equal (plist-get note :action) "created") "Created " "Added to "))
             (memex--insert-place note)
             (memex--insert-actions (list "Undo" 'undo (plist-get note :id))))
    (cl-loop for idea across suggestions
             do (memex--insert-heading (concat "Suggested: " (plist-get idea :title)))
             (memex--insert-line (plist-get idea :statement))
             (memex--insert-line (plist-get idea :quote) 'memex-quote)
             (memex--insert-actions (list "Accept" 'accept (plist-get idea :id))
                                    (list "Dismiss" 'dismiss (plist-get idea :id))))
    (cond ((> waiting 0) (insert (propertize (or reason text) 'face 'warning) "\n"))
          ((= read 0) (insert "This entry has been distilled already.\n"))
          ((= 0 (length notes) (length suggestions)) (insert text "\n")))))

;;;###autoload
(defun memex-distill ()
  "Turn the lasting ideas in the log entry at point, and under it, into notes."
  (interactive)
  (memex--at-point
   (lambda (file line)
     (let ((entry (format "%s:%d" file line)))
       (memex--view "*Memex distill*" (concat "Ideas in " entry)
                    'distill (list :entry entry :again t) #'memex--insert-distilled
                    :keys "RET choose  " :label "Distilling")))))

(defun memex--insert-undoable (log _text)
  "Insert the actions of LOG that can be taken back."
  (let ((actions (cl-remove-if-not
                  (lambda (action)
                    (and (memex--true-p (plist-get action :undoable))
                         (not (memex--true-p (plist-get action :superseded)))))
                  (append (plist-get log :actions) nil))))
    (unless actions (insert "There is nothing to undo.\n"))
    (dolist (action actions)
      (insert (propertize (format-time-string "%F %R  " (date-to-time (plist-get action :time)))
                          'face 'shadow)
              (plist-get action :summary) "\n")
      (dolist (words (seq-take (append (plist-get action :words) nil) 3))
        (memex--insert-line (memex--one-line words 200) 'memex-quote))
      (memex--insert-actions (list "Undo" 'undo (plist-get action :id))))))

;;;###autoload
(defun memex-undo ()
  "List what Memex did, with point on the button to undo the newest.
The app works in the background, so the newest may not be what you think.
Undo keeps the edits that were made since."
  (interactive)
  (memex--view "*Memex undo*" "What Memex did, newest first"
               'log nil #'memex--insert-undoable
               :keys "RET undo  " :label "Reading" :select t))

;;;; Keys

;;;###autoload (autoload 'memex-command-map "memex" nil t 'keymap)
(defvar memex-command-map
  (let ((map (make-sparse-keymap)))
    (define-key map "c" #'memex-capture)
    (define-key map "t" #'memex-capture-task)
    (define-key map "j" #'memex-capture-journal)
    (define-key map "J" #'memex-land-journal)
    (define-key map "s" #'memex-search)
    (define-key map "a" #'memex-ask)
    (define-key map "r" #'memex-related)
    (define-key map "w" #'memex-week)
    (define-key map "d" #'memex-distill)
    (define-key map "u" #'memex-undo)
    (define-key map "k" #'memex-cancel)
    map)
  "Memex's commands, to bind to a prefix key.")
(fset 'memex-command-map memex-command-map)

(provide 'memex)
;;; memex.el ends here
