// npm run bench [-- SUITE…]. Exits with 1 if a target is missed.
import os from 'node:os';
import type { Figure } from './support/measure.js';

const SUITES: Record<string, () => Promise<Figure[]>> = {
  stores: async () => (await import('./stores.js')).benchStores(),
  lists: async () => (await import('./lists.js')).benchLists(),
  server: async () => (await import('./server.js')).benchServer(),
  documents: async () => (await import('./documents.js')).benchDocuments(),
  extraction: async () => (await import('./extraction.js')).benchExtraction(),
  splitting: async () => (await import('./splitting.js')).benchSplitting(),
  cluster: async () => (await import('./cluster.js')).benchCluster(),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
console.log(
  `Node ${process.version}, ${os.availableParallelism()} cores (${os.cpus()[0]?.model.trim()}), load ${os.loadavg()[0]?.toFixed(1)}`,
);

for (const name of chosen) {
  const suite = SUITES[name];
  if (!suite) throw new Error(`There is no suite "${name}". Choose from: ${Object.keys(SUITES).join(', ')}.`);
  console.log(`\n${name}`);
  for (const { name: figure, measured, target, met } of await suite()) {
    console.log(`  ${figure}: ${measured}${target ? `  [${target}: ${met ? 'met' : 'MISSED'}]` : ''}`);
    if (met === false) process.exitCode = 1;
  }
}
