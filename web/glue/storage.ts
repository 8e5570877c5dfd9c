// The two places where drafts and preferences are kept. What goes where is decided in Rust.

export interface Store {
  keys(): string[];
  read(key: string): string | undefined;
  /** False when the value could not be kept. */
  write(key: string, value: string): boolean;
  remove(key: string): void;
}

/** Even naming `localStorage` throws where the browser blocks it. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function succeeds(action: () => void): boolean {
  return attempt(() => [action()]) !== undefined;
}

/** Shared by every tab, and kept after they close. */
export const sharedStore = (): Store => ({
  keys: () => attempt(() => Object.keys(localStorage)) ?? [],
  read: (key) => attempt(() => localStorage.getItem(key)) ?? undefined,
  write: (key, value) => succeeds(() => localStorage.setItem(key, value)),
  remove: (key) => attempt(() => localStorage.removeItem(key)),
});

/** This tab's history entry, which survives a reload even where storage is full or blocked. */
export function tabStore(): Store {
  const entries: Record<string, string> = { ...history.state };
  const flush = (): boolean => succeeds(() => history.replaceState(entries, ""));
  // Following a link within the page makes a new entry, which starts empty.
  addEventListener("hashchange", flush);
  return {
    keys: () => Object.keys(entries),
    read: (key) => entries[key],
    write(key, value) {
      entries[key] = value;
      return flush();
    },
    remove(key) {
      if (key in entries) {
        delete entries[key];
        flush();
      }
    },
  };
}
