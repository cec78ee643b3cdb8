import { type Advice, joinSentences, type Sentences } from "./advice.ts";
import type { ProblemCode, ProblemDetails } from "./problem-codes.ts";

type DetailedCode = { [Code in ProblemCode]: [ProblemDetails[Code]] extends [never] ? never : Code }[ProblemCode];

type ProblemArguments =
  | [code: ProblemCode, message: string, cure: Sentences]
  | {
      [Code in DetailedCode]: [code: Code, message: string, cure: Sentences, details: ProblemDetails[Code]];
    }[DetailedCode];

/** A Problem as plain data, which can cross to another thread or process. The code decides the type of `details`. */
export type ProblemData<Codes extends ProblemCode = ProblemCode> = {
  [Code in Codes]: {
    readonly code: Code;
    readonly message: string;
    readonly cure: string;
    readonly advice?: Advice | undefined;
    readonly details?: ProblemDetails[Code] | undefined;
  };
}[Codes];

/** An expected failure: a stable code, what happened, and what the user can do. Anything else thrown is a bug. */
export class Problem extends Error {
  readonly code: ProblemCode;
  readonly cure: string;
  /** The part of the cure that names a command. */
  readonly advice: Advice | undefined;
  /** `isProblem` with a code gives it its type. */
  readonly details: unknown;

  constructor(...[code, message, cure, details]: ProblemArguments) {
    super(message);
    this.code = code;
    ({ text: this.cure, advice: this.advice } = joinSentences(cure));
    this.details = details;
  }

  static from({ code, message, cure, advice, details }: ProblemData): Problem {
    return Object.assign(new Problem(code, message, cure), { advice, details });
  }

  toData(): ProblemData {
    const { code, message, cure, advice, details } = this;
    return { code, message, cure, advice, details } as ProblemData;
  }
}

/** Whether an error is a Problem: with one of `codes`, if any are given. */
export function isProblem(error: unknown): error is Problem;
export function isProblem<Code extends ProblemCode>(
  error: unknown,
  ...codes: Code[]
): error is Problem & ProblemData<Code>;
export function isProblem(error: unknown, ...codes: ProblemCode[]): boolean {
  return error instanceof Problem && (codes.length === 0 || codes.includes(error.code));
}

/** One or two sentences for a person: the cause, then the cure. */
export function explain(error: unknown): string {
  if (error instanceof Problem) return `${error.message} ${error.cure}`.trim();
  return error instanceof Error ? error.message : String(error);
}

export function adviceIn(error: unknown): Advice | undefined {
  return error instanceof Problem ? error.advice : undefined;
}

/** The `code` of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

const FILE_FAULTS: Record<string, [code: ProblemCode, cause: string, cure: Sentences]> = {
  EACCES: ["read-only", "permission was denied", "Check its owner and permissions."],
  EPERM: ["read-only", "permission was denied", "Check its owner and permissions."],
  EROFS: ["read-only", "the disk is read-only", "Mount it for writing."],
  ENOSPC: ["disk-full", "the disk is full", "Free some space."],
  EDQUOT: ["disk-full", "the disk quota is used up", "Free some space."],
  EFBIG: ["disk-full", "the file would be too large for this disk", "Split the file."],
  ENOENT: ["missing", "it does not exist", "Check the path."],
  EISDIR: ["not-a-file", "it is a folder", "Move that folder out of the way."],
  ENOTDIR: ["not-a-file", "part of its path is a file", "Move that file out of the way."],
  EEXIST: ["not-a-file", "something else has that name", "Move it out of the way."],
  ELOOP: ["not-a-file", "its symbolic links form a loop", "Repair the link."],
  ENAMETOOLONG: ["bad-path", "its name is too long", "Use a shorter name."],
  EBUSY: ["locked", "another program holds it open", "Close it there."],
  EIO: ["disk-fault", "the disk reported an error", "Check the disk."],
};

const NO_FOLDER = ["read-only", "the disk is read-only, full or not there", "Check that disk."] as const;

/** Turns a file system error into a Problem that names the file. Other errors are returned as they are. */
export function fileProblem(error: unknown, verb: "read" | "write", file: string): unknown {
  const code = errorCode(error) ?? "";
  // Node 20 reports most failures to make nested folders as a missing file.
  const masked = code === "ENOENT" && (error as { syscall?: string }).syscall === "mkdir";
  const fault = error instanceof Problem ? undefined : masked ? NO_FOLDER : FILE_FAULTS[code];
  return fault ? new Problem(fault[0], `Cannot ${verb} ${file}: ${fault[1]}.`, fault[2]) : error;
}
