import { ApiError } from '../../../src/api/client.js';
import type { ProblemDocument } from '../../../src/api/common.js';

export function problemOf(error: unknown): ProblemDocument | undefined {
  return error instanceof ApiError ? error.problem : undefined;
}

export function messageOf(error: unknown): string {
  // Each browser has its own words for a request that got no answer.
  if (error instanceof TypeError && /fetch|load failed|network/i.test(error.message)) {
    return 'The server cannot be reached. Check your connection, and that Sheaf is running.';
  }
  return error instanceof Error ? error.message : String(error);
}
