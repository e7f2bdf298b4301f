export type ExtractionTables = Record<never, never>;
