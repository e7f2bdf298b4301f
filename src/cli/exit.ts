import { CommanderError } from 'commander';
import { messageOf, SheafError } from '../core/errors.js';
import { note } from './terminal/output.js';

export const EXIT = { done: 0, failed: 1, usage: 2, waiting: 3, interrupted: 130 } as const;

/** Refusals that mean the command was given something wrong, rather than that its work failed. */
const USAGE_CODES =
  /^(usage|no_trigger|invalid_(workflow|test|setting|store|connection|retry|window)|(workspace|workflow|version|store|connection|run|key|user)_not_found)$/;

const FILE_FAULTS = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['ENOTDIR', 'part of its path is not a folder'],
  ['EISDIR', 'it is a folder'],
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['ELOOP', 'it is a link that leads back to itself'],
]);

export function usageError(message: string): SheafError {
  return new SheafError('usage', message);
}

/** Why a file could not be opened, as the end of a sentence. */
export function fileFault(error: unknown): string {
  return FILE_FAULTS.get((error as NodeJS.ErrnoException).code ?? '') ?? messageOf(error);
}

/** Says what went wrong and gives the exit code. Only a fault in Sheaf itself shows a stack. */
export function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  const isExpected = error instanceof Error && 'code' in error;
  note(!isExpected && error instanceof Error ? String(error.stack) : messageOf(error));
  return error instanceof SheafError && USAGE_CODES.test(error.code) ? EXIT.usage : EXIT.failed;
}
