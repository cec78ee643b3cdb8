/** Why something is private. `file` and `line` name the place that makes it so. */
export type PrivacyReason =
  | { readonly kind: "tag"; readonly tag: string; readonly file: string; readonly line: number }
  | {
      readonly kind: "file-name" | "unreadable" | "marks-file" | "entry-gone" | "source-gone" | "forgotten" | "journal";
    }
  | { readonly kind: "setup-file"; readonly name: string }
  | {
      readonly kind: "attached" | "linked" | "source" | "filed-private" | "marked";
      readonly file: string;
      readonly line: number;
    };

/** A sentence that quotes no note. */
export function describeReason(reason: PrivacyReason): string {
  const place = "file" in reason ? `${reason.file}:${reason.line}` : "";
  switch (reason.kind) {
    case "tag":
      return `The tag ${reason.tag} covers it, at ${place}.`;
    case "file-name":
      return "Its file's path has a private tag.";
    case "unreadable":
      return "Its file cannot be read.";
    case "marks-file":
      return "It lists what is private.";
    case "setup-file":
      return `Its setup file ${reason.name} cannot be read, and may hold a private tag.`;
    case "attached":
      return `It is attached to the private entry at ${place}.`;
    case "linked":
      return `The private entry at ${place} links to it.`;
    case "entry-gone":
      return "It was attached to an entry that has gone, and that may have been private.";
    case "source":
      return `It was made from the private entry at ${place}.`;
    case "source-gone":
      return "It was made from an entry that has gone, and that may have been private.";
    case "filed-private":
      return `It is the capture of the private text at ${place}.`;
    case "forgotten":
      return "It is a capture whose text was forgotten or removed from your notes.";
    case "journal":
      return "It is on its way to your journal, which you keep private.";
    case "marked":
      return `It belonged to a private entry, and the mark at ${place} keeps it private.`;
  }
}

/** Whether `clearingChanges` can lift it. Any other ends where its tag is removed. */
export function isClearable({ kind }: PrivacyReason): boolean {
  return ["setup-file", "entry-gone", "source-gone", "marked"].includes(kind);
}
