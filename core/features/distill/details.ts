// What the action log keeps with distill's actions.
import * as z from "zod";

export const ideaShape = z.object({
  /** The log that it came from, its first quote, and the sentences that state it. */
  log: z.string(),
  quote: z.string(),
  prose: z.string(),
  appended: z.boolean(),
  /** What the user said to it, if it was a suggestion. */
  answer: z.enum(["accepted", "dismissed"]).optional(),
});

export const detailShape = z.object({
  undo: z.literal("distill"),
  v: z.literal(1),
  file: z.string(),
  /** The ID of the note or the insight. */
  passage: z.string(),
  /** The ledger lines that keep it gone once it is undone. */
  undone: z.array(z.string()),
  /** The files of the notes that it links to. */
  related: z.array(z.string()),
  /** The run that wrote it; an accepted suggestion has none. */
  run: z.string().optional(),
  idea: ideaShape.optional(),
});

export type IdeaDetail = z.infer<typeof ideaShape>;

/** Kept with each note or insight. */
export type DistillDetail = z.infer<typeof detailShape>;
