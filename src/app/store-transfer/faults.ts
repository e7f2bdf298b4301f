import { SheafError } from '../../core/errors.js';

export interface ImportFault {
  /** The number that a spreadsheet or an editor shows beside the row. */
  line: number;
  column: string | null;
  message: string;
}

/** Enough to show the pattern. Looking for more would only keep the user waiting. */
export const MOST_FAULTS = 20;

export class ImportError extends SheafError {
  constructor(readonly faults: ImportFault[]) {
    const lines = faults.map(({ line, column, message }) => {
      return `\n  Line ${line}${column === null ? '' : `, column "${column}"`}: ${message}`;
    });
    const more = faults.length >= MOST_FAULTS ? '\n  There may be more further down.' : '';
    super('invalid_import', `Nothing was imported.${lines.join('')}${more}`);
  }
}

export function refusedImport(reason: string): SheafError {
  return new SheafError('invalid_import', `Nothing was imported. ${reason}`);
}
