/** Runs jobs one at a time, in order. One that fails does not stop the next. */
export class SerialQueue {
  private tail: Promise<void> = Promise.resolve();

  /** An abort rejects at once. A job that has begun still holds the queue until it notices; one that has not is dropped. */
  run<Result>(job: () => Result | Promise<Result>, signal?: AbortSignal): Promise<Result> {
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

  /** Resolves once the jobs that are queued now have ended. */
  idle(): Promise<void> {
    return this.tail;
  }
}
