;;; memex-search.el --- Search Memex as you type  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; A completion table whose candidates are Memex's hits for the input.
;; Memex matches by stem, typo and meaning, so the table has a completion
;; style of its own, which filters nothing.

;;; Code:

(require 'memex-view)

(defcustom memex-search-limit 30
  "The most hits to offer."
  :type 'integer
  :group 'memex)

(defcustom memex-search-by-meaning t
  "Non-nil means search by meaning as well, once that model has loaded."
  :type 'boolean
  :group 'memex)

(cl-defstruct (memex--search (:constructor memex--make-search) (:copier nil))
  "The state of one search prompt."
  query job rows meaning
  (hits (make-hash-table :test #'equal)))

(defun memex--one-line (text width)
  "Return TEXT on one line of at most WIDTH columns."
  (truncate-string-to-width (string-trim (replace-regexp-in-string "[ \t\r\n]+" " " text))
                            width nil nil t))

(defun memex--hit-row (hit)
  "Return the candidate for HIT, made unique by its place."
  (cl-destructuring-bind (&key title todo file line id waiting private highlights
                               &allow-other-keys)
      hit
    (let ((marked (memex--with-face title (plist-get highlights :title) 'completions-common-part)))
      (concat (and todo (concat todo " "))
              (memex--one-line marked 70)
              (propertize (concat (and (memex--true-p private) "  private")
                                  (if (memex--true-p waiting)
                                      (format "  waiting %.8s" id)
                                    (format "  %s:%d" file line)))
                          'face 'shadow)))))

(defun memex--search-for (search query)
  "Start SEARCH on QUERY, unless that is its query already or one of its rows."
  (unless (or (equal query (memex--search-query search))
              (gethash query (memex--search-hits search)))
    (memex--drop (memex--search-job search))
    (setf (memex--search-query search) query
          (memex--search-job search)
          (memex--request
           'search (list :query query :limit memex-search-limit :recent t
                         :keyword (if (memex--search-meaning search) :json-false t))
           (lambda (found _text)
             ;; A problem that names no file counts the PDFs and pictures that are still unread.
             (seq-doseq (problem (plist-get found :problems))
               (when (equal (plist-get problem :file) "")
                 (memex--say (plist-get problem :reason))))
             (setf (memex--search-rows search)
                   (mapcar (lambda (hit)
                             (let ((row (memex--hit-row hit)))
                               (puthash row hit (memex--search-hits search))
                               row))
                           (plist-get found :hits))))
           :else (lambda (cause)
                   (setf (memex--search-rows search) nil)
                   (memex--say cause))
           :typing (memex--search-job search)))))

(defun memex--await-rows (search)
  "Return the rows of SEARCH once they have come, or the old ones at the next key."
  (cl-flet ((pending () (memq (memex--search-job search) memex--jobs)))
    ;; Under `while-no-input', a terminal loses all but two of the bytes that come at once.
    (let ((throw-on-input nil))
      (while (and (pending) (not (input-pending-p)))
        (redisplay)
        (accept-process-output nil 0.01)))
    ;; A completion interface that stops at a key must learn that it was stopped.
    (when (and throw-on-input (pending)) (throw throw-on-input t)))
  (memex--search-rows search))

(defun memex--search-annotation (search row)
  "Return the outline path and the matching words for ROW of SEARCH."
  (let* ((hit (gethash row (memex--search-hits search)))
         (room (- (frame-width) (string-width row) 4))
         (parts (list (string-join (append (plist-get hit :path) nil) " › ")
                      (if (equal (plist-get hit :kind) "fact") "" (plist-get hit :snippet)))))
    (when (> room 10)
      (propertize (concat "  " (memex--one-line (string-join (remove "" parts) ": ") room))
                  'face 'completions-annotations))))

(defun memex--search-table (search)
  "Return the completion table of SEARCH."
  (lambda (input _predicate action)
    (pcase action
      ('metadata
       `(metadata (category . memex)
                  (display-sort-function . identity)
                  (cycle-sort-function . identity)
                  (annotation-function . ,(apply-partially #'memex--search-annotation search))))
      ;; A key must not stop a request that is half sent.
      ('t (let ((inhibit-quit t) (throw-on-input nil)) (memex--search-for search input))
          (mapcar #'copy-sequence (memex--await-rows search)))
      ('nil input)
      ('lambda (and (gethash input (memex--search-hits search)) t)))))

(defun memex--try-completion (input _table _predicate point)
  "Leave INPUT and POINT as they are: hits share no prefix."
  (cons input point))

(defun memex--all-completions (input table predicate _point)
  "Return every candidate for INPUT in TABLE, given PREDICATE."
  (all-completions input table predicate))

(add-to-list 'completion-styles-alist
             '(memex memex--try-completion memex--all-completions "Leave matching to Memex."))

(defun memex--list-as-typed ()
  "Keep the *Completions* buffer up to date, unless an interface has the hits."
  (let (listed)
    (add-hook 'post-command-hook
              (lambda ()
                (let ((input (minibuffer-contents-no-properties)))
                  (unless (or (equal input listed) (input-pending-p)
                              (memq 'icomplete-post-command-hook post-command-hook)
                              (bound-and-true-p vertico-mode)
                              (bound-and-true-p mct-mode))
                    (with-local-quit
                      (let ((rows (all-completions input minibuffer-completion-table))
                            (inhibit-message t))
                        (unless (input-pending-p)
                          (setq listed input)
                          ;; With no completions, Emacs would ring the bell at every key.
                          (if rows
                              (minibuffer-completion-help (minibuffer-prompt-end) (point-max))
                            (minibuffer-hide-completions))))))))
              nil t)))

(defun memex--set-up-prompt ()
  "Make the minibuffer fit for a query, in which SPC and ? are text."
  (let ((map (make-sparse-keymap)))
    (define-key map " " #'self-insert-command)
    (define-key map "?" #'self-insert-command)
    (use-local-map (make-composed-keymap map (current-local-map))))
  ;; Fido puts its own style ahead of a category's defaults.
  (setq-local completion-styles '(memex)
              completion-category-overrides '((memex (styles memex)))
              completions-sort nil
              truncate-lines t)
  (memex--list-as-typed))

(defun memex--open-best (query)
  "Open the best hit for QUERY."
  (memex--request
   'search (list :query query :limit 1 :recent t
                 :keyword (if memex-search-by-meaning :json-false t))
   (lambda (found _text)
     (pcase (append (plist-get found :hits) nil)
       (`(,hit) (run-at-time 0 nil #'memex--visit hit))
       (_ (memex--say (substitute-command-keys
                       "Nothing matches.  Try \\[memex-ask] or \\[memex-capture].")))))
   :label "Searching"))

;;;###autoload
(defun memex-search (&optional initial)
  "Search the notes as you type, starting from INITIAL or the region.
An empty query lists the newest notes.  Typed words that are no hit open
the best one.  \"A phrase\", tag:, todo:, in:, after: and before: work."
  (interactive
   (list (and (use-region-p)
              (memex--one-line (buffer-substring-no-properties (region-beginning) (region-end)) 200))))
  (let* ((search (memex--make-search))
         (_ (memex--search-for search (or initial "")))
         ;; The model takes seconds to load, which no keystroke should wait for.
         (loading (and memex-search-by-meaning
                       (memex--request 'search '(:query "notes" :limit 1)
                                       (lambda (found _text)
                                         (setf (memex--search-meaning search)
                                               (memex--true-p (plist-get found :meaning))))
                                       :else #'ignore :typing t)))
         ;; Ivy, Helm and Ido ask a table for its candidates only once.
         (completing-read-function #'completing-read-default)
         (completions-format 'one-column)
         (completion-show-help nil)
         (chosen (unwind-protect
                     (minibuffer-with-setup-hook (:append #'memex--set-up-prompt)
                       (completing-read "Search notes: " (memex--search-table search)
                                        nil nil initial t))
                   (memex--drop loading)))
         (shown (and (equal chosen (memex--search-query search))
                     (not (memq (memex--search-job search) memex--jobs))
                     (car (memex--search-rows search))))
         (hit (gethash (or shown chosen) (memex--search-hits search))))
    (memex--drop (memex--search-job search))
    (if hit (memex--visit hit) (memex--open-best chosen))))

(provide 'memex-search)
;;; memex-search.el ends here
