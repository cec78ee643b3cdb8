;;; elements.el --- What `org-element' finds in files  -*- lexical-binding: t -*-
;; emacs --batch -Q -l elements.el FILE... prints one JSON array a file, of [KIND, KEY] pairs.
(require 'org)
(require 'org-element)
(require 'json)

(defun reader-shown-p (element)
  "Nil for ELEMENT in a logbook, which the reader leaves out."
  (not (seq-some (lambda (above)
                   (and (eq (org-element-type above) 'drawer)
                        (equal (upcase (org-element-property :drawer-name above)) "LOGBOOK")))
                 (org-element-lineage element))))

(defun reader-pair (element)
  "The kind of ELEMENT, and what must be the same in the reader."
  (let ((get (lambda (key) (org-element-property key element)))
        (type (org-element-type element)))
    (pcase type
      ('link (vector "links" (funcall get :raw-link)))
      ('latex-environment (vector "maths" (funcall get :value)))
      ('latex-fragment (let ((value (funcall get :value)))
                         (and (string-match-p "\\`\\(\\$\\|\\\\[[(]\\)" value) (vector "maths" value))))
      ('table (vector "tables" (format "%d %s" (line-number-at-pos (funcall get :post-affiliated)) (funcall get :type))))
      ('item (vector "items" (format "%d %d %s"
                                     (line-number-at-pos (funcall get :begin))
                                     (seq-count (lambda (above) (eq (org-element-type above) 'item))
                                                (org-element-lineage element))
                                     (or (funcall get :checkbox) "none"))))
      (_ (vector "blocks" (format "%d %s"
                                  (line-number-at-pos (funcall get :post-affiliated))
                                  (if (eq type 'special-block)
                                      (downcase (funcall get :type))
                                    (string-remove-suffix "-block" (symbol-name type)))))))))

(setq gc-cons-threshold 200000000)
(dolist (file command-line-args-left)
  (with-temp-buffer
    (let ((coding-system-for-read 'utf-8)) (insert-file-contents file))
    ;; A setup file may name an address, which Org would fetch.
    (cl-letf (((symbol-function 'org-file-contents) (lambda (&rest _) "")))
      (let ((org-inhibit-startup t)) (org-mode)))
    (org-update-radio-target-regexp)
    (let ((pairs (org-element-map (org-element-parse-buffer)
                     '(link latex-fragment latex-environment table item src-block example-block export-block
                            quote-block verse-block center-block comment-block special-block)
                   (lambda (element) (and (reader-shown-p element) (reader-pair element)))
                   nil nil nil t)))
      (princ (concat (json-encode (vconcat pairs)) "\n")))))
(setq command-line-args-left nil)
