/** The steps of the weekly review, in order: each one's name, title and question. */
export const REVIEW_STEPS = [
  ["held", "Held", "Memex could not file or merge these. Reword, keep or delete each."],
  ["overdue", "Overdue", "Do each, give it a realistic date, or cancel it."],
  ["waiting", "Waiting", "Is it time to chase any of these?"],
  ["stuck", "Stuck", "What is the very next thing to do for each?"],
  ["finished", "Finished", "Nothing is left to do in these. Archive them, or add a step."],
  ["undated", "Undated", "Nothing will remind you of these. Give each a day, put it off to Someday, or leave it."],
  ["someday", "Someday", "Has the time come for any of these?"],
  ["done", "Done", "What you did in the last seven days."],
  ["learned", "Learned", "What was added to your notes in the last seven days."],
  ["returned", "Came back", "Ideas that you had before, and had again in the last seven days."],
] as const;
