/** Runs jobs one at a time, in order. */
export class Lane {
  private tail: Promise<unknown> = Promise.resolve();

  /** An abort rejects at once. A job that has begun still holds the lane until it notices; one that has not is dropped. */
  run<T>(signal: AbortSignal | undefined, job: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = (): void => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      this.tail = this.tail
        .then(() => {
          signal?.throwIfAborted();
          return job();
        })
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener("abort", abort));
    });
  }
}
