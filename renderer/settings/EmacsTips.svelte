<script lang="ts">
  import { app, shortPath } from "../ui/app.svelte.ts";
</script>

<p>Three settings in your Emacs configuration help it work with Memex:</p>
<pre>{`;; Show what Memex and sync have written
(global-auto-revert-mode 1)
;; Log state changes where Memex and Orgzly do
(setq org-log-into-drawer t)
;; See the same tasks in your agenda
(setq org-agenda-files
      (directory-files-recursively ${JSON.stringify(shortPath(app.state.dir))} "^[^.].*\\\\.org$" nil
        (lambda (dir) (not (string-match-p "/\\\\(archive\\\\|\\\\.[^/]*\\\\)$" dir)))))`}</pre>
<p>Memex knows of unsaved changes by Emacs’s lock files, so keep <code>create-lockfiles</code> on.</p>
