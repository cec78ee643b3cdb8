import { needProgram } from "../support/programs.ts";
import { ertTests } from "./ert.ts";

ertTests("test/emacs/memex-journal-tests.el", async () => {
  needProgram("gpg", "gnupg");
  return {};
});
