export interface StoredBlob {
  sha256: string;
  size: number;
}

export type Bytes = Uint8Array | AsyncIterable<Uint8Array>;

/** Files addressed by the SHA-256 of their bytes. Keeping the same bytes twice keeps one copy. */
export interface Blobs {
  /** Resolves once the bytes are safely stored. If the source throws, nothing is kept. */
  put(bytes: Bytes): Promise<StoredBlob>;
  /** A local file that holds the bytes, for readers in other processes and for streaming. */
  pathOf(sha256: string): Promise<string>;
  /** Every blob that was last put before `time`. */
  olderThan(time: number): AsyncIterable<string>;
  /** Removes a blob, unless it has been put again since `time`. */
  remove(sha256: string, time: number): Promise<void>;
}
