import * as z from "zod";
import { StateFile } from "../../vault/state-file.ts";

const shape = z.object({
  /** Where the branch stands. */
  head: z.string().nullable(),
  /** The commit that the folder held when writing began. */
  from: z.string().nullable(),
  to: z.string(),
  flagged: z.array(z.string()),
});

export type Checkout = z.infer<typeof shape>;

/** It is in the repository's scratch folder while a merge is being written to the folder. */
export const CHECKOUT = new StateFile("arrival.json", shape);
