// Why the microphone cannot be used, and the cure. The popup imports this too.
import { Problem } from "../core/base/problem.ts";

interface Places {
  readonly permission: string;
  readonly input: string;
}

const LINUX: Places = {
  permission: "Allow it in your desktop’s privacy settings, or in the sandbox that Memex runs in.",
  input: "your desktop’s sound settings",
};
const PLACES: Partial<Record<NodeJS.Platform, Places>> = {
  darwin: {
    permission: "Allow Memex in System Settings › Privacy & Security › Microphone, then start Memex again.",
    input: "System Settings › Sound › Input",
  },
  win32: {
    permission: "Let desktop apps use it in Settings › Privacy & security › Microphone.",
    input: "Settings › System › Sound",
  },
};

/** `cause` is the name of the error from `getUserMedia`, or else `Disconnected` or `Silent`. */
export function microphoneProblem(cause: string, platform: NodeJS.Platform): Problem {
  const { permission, input } = PLACES[platform] ?? LINUX;
  const known: Record<string, [message: string, cure: string]> = {
    NotAllowedError: ["Memex is not allowed to use the microphone.", permission],
    NotFoundError: ["No microphone was found.", `Connect one, and choose it in ${input}.`],
    Disconnected: ["The microphone was disconnected, and what it heard is kept.", "Connect it to record more."],
    Silent: ["The microphone gave only silence.", `Unmute it, or choose another in ${input}.`],
  };
  const [message, cure] = known[cause] ?? [
    "The microphone could not be opened.",
    `Close any program that is using it, or choose another in ${input}.`,
  ];
  return new Problem("no-microphone", message, cure);
}
