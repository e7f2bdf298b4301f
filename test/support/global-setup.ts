import { available } from './needs.js';
import { findPostgres, startPostgres } from './postgres.js';

/** One PostgreSQL server serves every suite. SHEAF_TEST_POSTGRES names one that is already running. */
export default async function setup() {
  if (process.env.SHEAF_TEST_POSTGRES) return;
  const bin = findPostgres();
  if (!available(bin, 'PostgreSQL', 'the suites on PostgreSQL')) return;
  const server = await startPostgres(bin);
  process.env.SHEAF_TEST_POSTGRES = server.url;
  return () => server.stop();
}
