/** Keeps what `make` gave for each key. Keys may come from users' data, so a full cache starts afresh. */
export function memoize<T>(make: (key: string) => T, capacity = 256): (key: string) => T {
  const kept = new Map<string, T>();
  return (key) => {
    if (kept.has(key)) return kept.get(key) as T;
    const value = make(key);
    if (kept.size >= capacity) kept.clear();
    kept.set(key, value);
    return value;
  };
}
