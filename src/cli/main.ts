#!/usr/bin/env node
import { reportFailure } from './exit.js';
import { program } from './program.js';

// The process is left to end by itself, since process.exit would cut off output that is still on its way.
try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}
