// Starts a wasm module once. Two starts that overlap would each make an instance, and the second would take the place
// of the first one's memory.

/** Calls share one result. After a failure, the next call tries again. */
export function once<T>(start: () => Promise<T>): () => Promise<T> {
  let started: Promise<T> | undefined;
  return () =>
    (started ??= start().catch((error: unknown) => {
      started = undefined;
      throw error;
    }));
}
