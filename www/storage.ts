// What a tab keeps through a reload and a visit to the other page. Storage may be full or forbidden, and the pages
// work without it.

export interface Slot<T> {
  read(): T | undefined;
  /** Keeps the first of these that fits, and else nothing. */
  write(...values: T[]): void;
}

export function slot<T>(name: string): Slot<T> {
  const key = `pliant.${name}`;
  return {
    read: () => attempt(() => JSON.parse(sessionStorage.getItem(key) ?? "") as T),
    write(...values) {
      attempt(() => sessionStorage.removeItem(key));
      values.some((value) => attempt(() => (sessionStorage.setItem(key, JSON.stringify(value)), true)));
    },
  };
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
