import type { AccountTables } from './tables/accounts.js';
import type { ConnectionTables } from './tables/connections.js';
import type { ConnectorTables } from './tables/connectors.js';
import type { ExtractionTables } from './tables/extraction.js';
import type { IntakeTables } from './tables/intake.js';
import type { ReviewTables } from './tables/reviews.js';
import type { RunTables } from './tables/runs.js';
import type { StoreTables } from './tables/stores.js';
import type { WorkspaceTables } from './tables/workspaces.js';

/**
 * The schema as the migrations leave it. On both databases a time is milliseconds since 1970, a flag is
 * 0 or 1, and JSON is text (`jsonb` would reorder keys and refuse NUL).
 */
export interface Tables
  extends WorkspaceTables,
    StoreTables,
    RunTables,
    ConnectionTables,
    AccountTables,
    IntakeTables,
    ReviewTables,
    ExtractionTables,
    ConnectorTables {
  migrations: { name: string };
}
