;;; memex-journal-tests.el --- Encrypted journals, with real GnuPG  -*- lexical-binding: t; -*-

(require 'memex-test-support)
(require 'epa-file)

(defun memex-test-gpg (&rest args)
  (with-temp-buffer
    (should (zerop (apply #'call-process "gpg" nil '(t nil) nil "--batch" args)))
    (buffer-string)))

(defmacro memex-test-with-key (&rest body)
  "Run BODY with a new key ring, whose one key needs no passphrase."
  `(let ((home (make-temp-file "gpg" t)))
     (setenv "GNUPGHOME" home)
     (setq org-crypt-key "ann@example.org")
     (setq-default epa-file-encrypt-to '("ann@example.org"))
     (setq epa-file-select-keys 'silent)
     (unwind-protect
         (progn (memex-test-gpg "--passphrase" "" "--quick-generate-key" "ann@example.org" "future-default" "default")
                ,@body)
       (call-process "gpgconf" nil nil nil "--kill" "all")
       (delete-directory home t))))

(defun memex-test-day (ago ending)
  (format-time-string (concat "daily/%F" ending) (time-subtract nil (days-to-time ago))))

(defun memex-test-cli (&rest args)
  (should (zerop (apply #'call-process (car memex-command) nil nil nil (cadr memex-command) args))))

(defun memex-test-journal (text)
  (memex-test-cli "capture" "--journal" text))

(defun memex-test-waiting ()
  (length (plist-get (memex--call 'encrypted nil) :captures)))

(defun memex-test-readable-p (words)
  "Return non-nil if any file in the folder holds WORDS in the clear."
  (zerop (call-process "grep" nil nil nil "-rqF" words (getenv "MEMEX_DIR"))))

(defun memex-test-crypt (file text)
  "Write TEXT to FILE, and let org-crypt encrypt it."
  (memex-test-write file text)
  (with-current-buffer (find-file-noselect (memex-test-path file))
    (org-encrypt-entries)
    (save-buffer)
    (kill-buffer)))

(defun memex-test-decrypted (file)
  (with-temp-buffer
    (insert (memex-test-read file))
    (org-mode)
    (org-decrypt-entries)
    (buffer-substring-no-properties (point-min) (point-max))))

(ert-deftest captures-join-a-log-that-is-encrypted-whole ()
  (memex-test-with-key
   (let ((today (memex-test-day 0 ".org.gpg")))
     (memex-test-write today "* Morning 🌅\nSlept well.\n")
     (memex-test-journal "Argued with Tom")
     (memex-test-journal "Made up with Tom")
     (memex-land-journal)
     (should (string-match-p "\\`\\* Morning .*\nSlept well.\n+\\* Argued with Tom\n\\(.*\n\\)*\\* Made up with Tom\n"
                             (memex-test-gpg "--decrypt" (memex-test-path today))))
     (should-not (memex-test-readable-p "with Tom"))
     (should (= (memex-test-waiting) 0)))))

(ert-deftest a-capture-from-emacs-starts-an-encrypted-log-at-once ()
  (memex-test-with-key
   (memex-test-write (memex-test-day 1 ".org.gpg") "* Yesterday\n")
   (memex-test-typing ("Argued with Tom\r") (memex-capture-journal))
   (while (not (string-prefix-p "Added" (or (car memex-test-said) ""))) (memex-test-settle))
   (should (string-search "* Argued with Tom"
                          (memex-test-gpg "--decrypt" (memex-test-path (memex-test-day 0 ".org.gpg")))))
   (should-not (memex-test-readable-p "with Tom"))))

(ert-deftest a-capture-joins-the-encrypted-day-of-a-datetree ()
  (memex-test-with-key
   (setenv "MEMEX_DAILY" "journal.org")
   (memex-test-crypt "journal.org" (format-time-string "* %Y\n** %Y-%m %B\n*** %F %A :crypt:\n**** Slept well\n"))
   (memex-test-journal "Argued with Tom")
   (memex-land-journal)
   (should (string-match-p "^\\*\\{4\\} Slept well\n+\\*\\{4\\} Argued with Tom$" (memex-test-decrypted "journal.org")))
   (should-not (memex-test-readable-p "with Tom"))
   (should-not (memex-test-readable-p "Slept well"))))

(ert-deftest a-new-day-after-an-encrypted-one-is-encrypted ()
  (memex-test-with-key
   (setenv "MEMEX_DAILY" "journal.org")
   (memex-test-crypt "journal.org" "* 2020\n** 2020-01 January\n*** 2020-01-01 Wednesday :crypt:\n**** Slept well\n")
   (memex-test-journal "Argued with Tom")
   (memex-land-journal)
   (should (string-match-p (format-time-string "^\\*\\*\\* %F .* :crypt:\n\\*\\{4\\} Argued")
                           (memex-test-decrypted "journal.org")))
   (should-not (memex-test-readable-p "with Tom"))))

(ert-deftest among-encrypted-entries-even-the-title-is-hidden ()
  (memex-test-with-key
   (let ((today (memex-test-day 0 ".org")))
     (memex-test-crypt today "* Morning :crypt:\nSlept well.\n")
     (memex-test-journal "Argued with Tom")
     (memex-land-journal)
     (should (string-search "** Argued with Tom" (memex-test-decrypted today)))
     (should-not (memex-test-readable-p "with Tom")))))

(ert-deftest when-encryption-fails-nothing-is-saved-and-the-capture-is-kept ()
  (memex-test-with-key
   (let ((today (memex-test-day 0 ".org")))
     (memex-test-crypt today "* Morning :crypt:\nSlept well.\n")
     (memex-test-journal "Argued with Tom")
     (cl-letf (((symbol-function 'epg-encrypt-string) (lambda (&rest _) (error "No key"))))
       (should-error (memex-land-journal)))
     (should-not (string-search "Tom" (memex-test-text (get-file-buffer (memex-test-path today)))))
     (should-not (memex-test-readable-p "with Tom"))
     (should (= (memex-test-waiting) 1)))))

(ert-deftest a-log-that-emacs-cannot-encrypt-is-not-written ()
  (memex-test-write (memex-test-day 1 ".org.age") "x")
  (memex-test-journal "Argued with Tom")
  (should-error (memex-land-journal) :type 'user-error)
  (should-not (memex-test-readable-p "with Tom"))
  (should (= (memex-test-waiting) 1)))

(ert-deftest a-task-still-decrypts-after-memex-changes-its-headline ()
  (memex-test-with-key
   (memex-test-crypt "will.org" "* TODO Renew the will :crypt:\nAsk Tom.\n")
   (memex-test-cli "task" "schedule" "will.org:1" "--to" "tomorrow")
   (memex-test-cli "task" "state" "will.org:1" "--to" "DONE")
   (should (string-match-p "^\\* DONE Renew\\(.*\n\\)*Ask Tom" (memex-test-decrypted "will.org")))))

(ert-deftest a-capture-in-a-decrypted-entry-does-not-quote-its-headline ()
  (memex-test-visit "open.org" "* Day :crypt:\n** Argued with Tom\nAbout the will.\n" "About")
  (memex-test-typing ("Buy flowers\r") (memex-capture t))
  (memex-test-settle)
  (should (string-search "Buy flowers" (memex-test-read "inbox.org")))
  (should-not (string-search "Tom" (memex-test-read "inbox.org"))))
