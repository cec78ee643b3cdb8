;;; memex-process.el --- The one Memex process that Emacs talks to  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Starts `memex serve' on first use, and again if it has died.  Every
;; request returns at once, and its answer comes to a callback.

;;; Code:

(require 'cl-lib)
(require 'jsonrpc)
(require 'subr-x)

(defgroup memex nil
  "Capture to, search and ask a folder of Org files that Memex looks after."
  :group 'org)

(defcustom memex-command '("memex")
  "The Memex program, with any arguments that must come first.
After changing it, run `memex-stop'."
  :type '(repeat string)
  :risky t)

(defcustom memex-directory nil
  "The memex folder, or nil for the one that Memex's own settings name.
After changing it, run `memex-stop'."
  :type '(choice (const :tag "As Memex is set up" nil) directory)
  :risky t)

(defvar memex--connection nil
  "The connection to the process, once one has been started.")

(defvar memex--folder nil
  "The folder that the process serves, once it has said.")

(defvar memex--opened-hook nil
  "Run when the process has said which folder it serves.")

(defvar memex--changed-functions nil
  "Called with the path of each file that the process has written.")

(cl-defstruct (memex--job (:constructor memex--make-job) (:copier nil))
  "A request that is under way."
  id label progress found keep notices)

(defvar memex--jobs nil
  "The requests that have no answer yet, newest first.")

(defvar memex--job-count 0
  "How many requests have been made.")

(defvar memex--mode-line nil
  "What the mode line says that Memex is doing.")
(put 'memex--mode-line 'risky-local-variable t)

(defun memex--show-work ()
  "Put the newest job that has something to say in the mode line."
  (let ((label (cl-some (lambda (job)
                          (or (memex--job-progress job) (memex--job-label job)))
                        memex--jobs)))
    (setq memex--mode-line (and label (format " [Memex: %s]" label)))
    (force-mode-line-update t)))

(defun memex--say (text)
  "Show TEXT in the echo area as a word from Memex."
  (message "Memex: %s" text))

(defun memex--true-p (value)
  "Return non-nil if the JSON VALUE is true."
  (eq value t))

(defun memex--notified (_connection method params)
  "Act on the notification METHOD with its PARAMS."
  (let ((job (cl-find (plist-get params :job) memex--jobs :key #'memex--job-id)))
    (pcase method
      ('opened
       (setq memex--folder (file-name-as-directory (plist-get params :dir)))
       (mapc #'memex--say (plist-get params :warnings))
       (run-hooks 'memex--opened-hook))
      ('changed
       (mapc (apply-partially #'run-hook-with-args 'memex--changed-functions)
             (plist-get params :paths)))
      ('notice
       (when (equal (plist-get params :level) "attention")
         (let ((text (format "%s: %s" (plist-get params :title) (plist-get params :body))))
           (dolist (one memex--jobs) (push text (memex--job-notices one)))
           (memex--say text))))
      ((and 'progress (guard job))
       (cl-destructuring-bind (&key label done total &allow-other-keys) params
         (setf (memex--job-progress job)
               (if (and done total (> total 1)) (format "%s %d/%d" label done total) label)))
       (memex--show-work))
      ((and 'found (guard (and job (memex--job-found job))))
       (funcall (memex--job-found job) (plist-get params :passages))))))

(defun memex--start-process ()
  "Start `memex serve' and return the process."
  (let ((process-environment
         (append (and memex-directory
                      (list (concat "MEMEX_DIR=" (expand-file-name memex-directory))))
                 process-environment)))
    (make-process :name "memex"
                  :command (append memex-command '("serve"))
                  :connection-type 'pipe
                  :coding 'utf-8-emacs-unix
                  :noquery t
                  ;; jsonrpc.el looks for a buffer of this name.
                  :stderr (get-buffer-create "*memex stderr*"))))

(defun memex--running-p ()
  "Return non-nil if the process is running."
  (and memex--connection (jsonrpc-running-p memex--connection)))

(defun memex--connect ()
  "Return the connection, starting the process if none is running."
  (unless (memex--running-p)
    ;; The current buffer's folder may be remote, or gone.
    (let ((default-directory (expand-file-name "~/")))
      (unless (executable-find (car memex-command))
        (user-error "Cannot find the program `%s': install Memex, or set `memex-command' to its path"
                    (car memex-command)))
      (or global-mode-string (setq global-mode-string '("")))
      (add-to-list 'global-mode-string 'memex--mode-line t)
      (setq memex--connection
            (apply #'make-instance 'jsonrpc-process-connection
                   :name "memex"
                   :process #'memex--start-process
                   :notification-dispatcher #'memex--notified
                   ;; A log of the messages would hold private notes.
                   (if (boundp 'jsonrpc-event-hook)
                       '(:events-buffer-config (:size 0))
                     '(:events-buffer-scrollback-size 0))))))
  memex--connection)

(defun memex--explain (connection failure)
  "Return the cause and the cure of FAILURE, a JSON-RPC error on CONNECTION."
  (if (jsonrpc-running-p connection)
      (plist-get failure :message)
    (let* ((buffer (jsonrpc-stderr-buffer connection))
           (pipe (and (buffer-live-p buffer) (get-buffer-process buffer))))
      (when pipe (accept-process-output pipe 0.05 nil t))
      (let ((said (and (buffer-live-p buffer)
                       (with-current-buffer buffer
                         (cl-remove-if (lambda (line) (string-prefix-p "Process memex" line))
                                       (split-string (buffer-string) "\n" t))))))
        (concat "The process ended; the next command starts it again."
                (and said (concat " It said: " (string-join (last said 3) " "))))))))

(defun memex--unicode (value)
  "Return VALUE fit for JSON: in a string, raw bytes are decoded or replaced."
  (if (stringp value)
      (replace-regexp-in-string
       "[^\0-\ud7ff\ue000-\U0010ffff]" "\ufffd"
       (decode-coding-string (encode-coding-string value 'utf-8-unix) 'utf-8-unix)
       t t)
    value))

(cl-defun memex--request (command input then &key (else #'memex--say) label found typing keep)
  "Ask Memex to run COMMAND, a symbol, on the plist INPUT.  Return the job.
THEN is called with the output and with its wording for a person, or ELSE
with the cause of a failure.  LABEL stands in the mode line meanwhile.
FOUND is called with the passages that an answer may come from.  TYPING
spares a look at the folder, as the last request took one.  With KEEP,
Emacs waits a moment for the job before it exits."
  (let* ((connection (memex--connect))
         (job (memex--make-job :id (cl-incf memex--job-count)
                               :label label :found found :keep keep))
         (finish (lambda ()
                   (prog1 (memq job memex--jobs)
                     (setq memex--jobs (delq job memex--jobs))
                     (memex--show-work)))))
    (jsonrpc-async-request
     connection command
     (list :input (mapcar #'memex--unicode input)
           :job (memex--job-id job)
           :typing (if typing t :json-false))
     :timeout nil
     :success-fn (lambda (reply)
                   (when (funcall finish)
                     ;; The answer's message would cover those of the notices.
                     (funcall then (plist-get reply :output)
                              (string-join (remq nil (cons (plist-get reply :text)
                                                           (reverse (memex--job-notices job))))
                                           "\n"))))
     :error-fn (lambda (failure)
                 (when (funcall finish)
                   (funcall else (memex--explain connection failure)))))
    (push job memex--jobs)
    (memex--show-work)
    job))

(defun memex--interrupt (job)
  "Tell Memex to stop JOB, which then fails."
  (when (and (memq job memex--jobs) (memex--running-p))
    (jsonrpc-notify memex--connection 'cancel (list :job (memex--job-id job)))))

(defun memex--drop (job)
  "Stop JOB, if there is one, and call none of its callbacks."
  (memex--interrupt job)
  (setq memex--jobs (delq job memex--jobs))
  (memex--show-work))

;;;###autoload
(defun memex-cancel ()
  "Stop whatever Memex is doing for Emacs.  What is already done is kept."
  (interactive)
  (unless memex--jobs (user-error "Memex is doing nothing"))
  (mapc #'memex--interrupt memex--jobs))

(defun memex--let-finish ()
  "Give a capture that is on its way a few seconds to arrive."
  (let ((deadline (+ (float-time) 3)))
    (while (and (cl-some #'memex--job-keep memex--jobs) (< (float-time) deadline))
      (accept-process-output nil 0.05))))

(add-hook 'kill-emacs-hook #'memex--let-finish)

;;;###autoload
(defun memex-stop ()
  "End the Memex process.
The next command starts another."
  (interactive)
  (when (memex--running-p)
    (memex--let-finish)
    (jsonrpc-shutdown memex--connection t))
  (setq memex--connection nil
        memex--folder nil))

(provide 'memex-process)
;;; memex-process.el ends here
