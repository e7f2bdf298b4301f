export type ConnectionTables = Record<never, never>;
