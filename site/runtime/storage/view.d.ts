/** What a `storage` event tells. A `key` of `null` means that all was cleared. */
interface StorageChange {
  key: string | null;
  oldValue?: string | null;
  newValue?: string | null;
}

/** One game's part of `localStorage` or `sessionStorage`. */
interface StorageView {
  get(key: string): string | null;
  set(key: string, value: string): void;
  remove(key: string): void;
  clear(): void;
  /** The caller must not change the list. */
  keys(): string[];
  /** Hears of another window's change to the real storage, and tells what that is to this game, if anything. */
  hear(event: StorageEvent): StorageChange | undefined;
}
