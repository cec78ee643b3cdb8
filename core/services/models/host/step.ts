/** The caller asked for something that no model could do. */
export class InvalidRequest extends Error {}

/** Awaited between the steps of a job. Rejects if the job was cancelled; waits while an urgent one runs. */
export type Pause = () => Promise<void>;
