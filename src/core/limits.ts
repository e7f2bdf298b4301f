export const KB = 1024;
export const MB = 1024 * KB;

/** Every published limit. docs/limits.md explains them to users. */
export const LIMITS = {
  fileBytes: 100 * MB,
  pages: 2_000,
  imagePixels: 100_000_000,
  unpackedBytes: 500 * MB,
  payloadBytes: 16 * MB,
  nesting: 100,
  nodes: 500,
  loopItems: 100_000,
  callDepth: 16,
  keyLength: 256,
  entryIdLength: 256,
  valueBytes: 256 * KB,
  lastN: 1_000,
  windowAmount: 10_000,
  queueBatch: 500,
} as const;
