import type { Job } from "../../base/job.ts";
import type { Memex } from "../../notes/memex.ts";

export interface Attachment {
  readonly name: string;
  /** Relative to the memex folder. */
  readonly file: string;
  /** Of the entry that it is attached to. */
  readonly id: string;
  readonly isPrivate: boolean;
  /** The entry has words of its own, so it can do without these. */
  readonly isOptional: boolean;
}

export interface AttachmentText {
  /** Empty if it has none, or they cannot be read. */
  readonly text: string;
  /** The user did not say this to Memex, so no date, tag or keyword is read in it. */
  readonly literal?: boolean;
  /** The file holds a private tag. */
  readonly private?: boolean;
  /** The text takes the file's place, which is deleted. */
  readonly replacesFile?: boolean;
  /** For the receipt, such as why there is no text. */
  readonly remark?: string;
}

/** A Problem that it throws keeps the capture waiting. What will never succeed is a remark instead. */
export type Reader = (memex: Memex, attachment: Attachment, job: Job) => Promise<AttachmentText>;
