// Capture by voice: record, and then turn the recording into words for the field.
import { explain, isProblem } from "../../core/base/problem.ts";
import { microphoneProblem } from "../../electron/microphone-words.ts";
import type { SpeechStanding } from "../../electron/voice.ts";
import { app } from "../ui/app.svelte.ts";
import { call } from "../ui/bridge.ts";
import { record, type Take } from "./microphone.ts";

export interface VoiceHost {
  /** The draft's files have changed. */
  files(names: string[]): void;
  words(text: string, recording: string): unknown;
}

const MAX_HOURS = 2;
const NO_WORDS =
  "No words could be made out. The recording stays attached. If you spoke, name your languages in Settings › Models.";
const METER_MS = 50;
/** The meter's left end, in dB of full scale. */
const QUIETEST_DB = -60;

export class Voice {
  phase: "idle" | "opening" | "recording" | "closing" | "transcribing" = $state("idle");
  seconds = $state(0);
  /** From 0 to 1. */
  level = $state(0);
  model: SpeechStanding = $state.raw({ state: "ready" });
  error = $state("");
  private readonly host: VoiceHost;
  private take: Take | null = null;
  private wantsWords = true;
  private wantsStop = false;
  private loudest = 0;
  private recorded: Promise<string | null> = Promise.resolve(null);
  private transcription: AbortController | null = null;

  constructor(host: VoiceHost) {
    this.host = host;
  }

  get isListening(): boolean {
    return this.phase === "opening" || this.phase === "recording";
  }

  /** Starts to record, or stops and transcribes. */
  async toggle(): Promise<void> {
    if (this.isListening) return this.stop();
    if (this.phase !== "idle") return;
    [this.phase, this.error, this.seconds, this.level] = ["opening", "", 0, 0];
    [this.wantsWords, this.wantsStop, this.loudest] = [true, false, 0];
    void this.checkModel();
    const name = await (this.recorded = this.record());
    if (name && this.wantsWords) await this.transcribe(name, this.loudest < 10 ** (QUIETEST_DB / 20));
  }

  stop(): void {
    if (!this.isListening) return;
    [this.phase, this.wantsStop] = ["closing", true];
    this.take?.stop();
  }

  /** Ends all that is under way. The recording is among the draft's files once this resolves. */
  async settle(): Promise<void> {
    this.wantsWords = false;
    this.stop();
    this.cancel();
    await this.recorded;
  }

  cancel(): void {
    if (this.phase !== "transcribing") return;
    this.transcription?.abort();
    void call("draft transcribe cancel", {});
  }

  async checkModel(): Promise<void> {
    this.model = await call("speech standing", {}).catch(() => this.model);
  }

  async download(): Promise<void> {
    this.error = "";
    await call("speech download", {}).catch((fault: unknown) => this.report(fault));
    await this.checkModel();
  }

  async transcribe(name: string, wasSilent = false): Promise<void> {
    if (this.phase !== "idle") return;
    this.phase = "transcribing";
    const { signal } = (this.transcription = new AbortController());
    try {
      await this.checkModel();
      const canHear = this.model.state === "ready" && !signal.aborted;
      const text = canHear ? await call("draft transcribe", { name }) : "";
      if (signal.aborted) return;
      if (text) this.host.words(text, name);
      else if (wasSilent) this.report(microphoneProblem("Silent", app.state.platform));
      else if (canHear) this.error = NO_WORDS;
    } catch (fault) {
      this.report(fault);
    } finally {
      this.phase = "idle";
    }
  }

  private report(fault: unknown): void {
    if (!isProblem(fault, "cancelled")) this.error = explain(fault);
  }

  /** Resolves to the name of the file, if anything was recorded. */
  private async record(): Promise<string | null> {
    try {
      await call("recording start", {});
      await this.listen((this.take = await record()));
    } catch (fault) {
      this.report(fault);
    }
    [this.take, this.phase] = [null, "closing"];
    try {
      const { name, files } = await call("recording stop", {});
      this.host.files(files);
      return name;
    } catch (fault) {
      this.report(fault);
      return null;
    } finally {
      this.phase = "idle";
    }
  }

  private async listen(take: Take): Promise<void> {
    if (this.wantsStop) take.stop();
    else this.phase = "recording";
    const start = performance.now();
    const full = `The recording has reached its limit of ${MAX_HOURS} hours or 25 MB, and is kept. Save it, and start another.`;
    const timer = setInterval(() => {
      const peak = take.peak();
      this.loudest = Math.max(this.loudest, peak);
      // It rises at once and falls slowly, as a meter's needle does.
      this.level = Math.min(1, Math.max(1 - (20 * Math.log10(peak)) / QUIETEST_DB, this.level * 0.85));
      this.seconds = Math.floor((performance.now() - start) / 1000);
      if (this.seconds < MAX_HOURS * 3600) return;
      this.error = full;
      this.stop();
    }, METER_MS);
    const outcome = await take.ended.finally(() => clearInterval(timer));
    if (outcome === "full") this.error = full;
    if (outcome === "disconnected") this.report(microphoneProblem("Disconnected", app.state.platform));
  }
}
