import type { PrivacyReason } from "../../notes/privacy/reason.ts";

/** Why something stays on this computer, as a window or a list shows it. */
export interface Lock {
  kind: PrivacyReason["kind"] | "credential" | "encrypted";
  /** One sentence, which quotes no note. */
  reason: string;
  /** The entry that makes it private, which may be itself. */
  from?: { file: string; line: number };
}

/** For a capture, which has no place yet. */
export function tagLock(tag: string): Lock {
  return { kind: "tag", reason: `It has the tag ${tag}.` };
}

export const CREDENTIAL: Lock = {
  kind: "credential",
  reason: "It looks like it holds a password or key, so no remote model or MCP client gets it.",
};

export const ENCRYPTED: Lock = {
  kind: "encrypted",
  reason: "Your journal is encrypted, so it is kept outside the folder for Emacs to add.",
};
