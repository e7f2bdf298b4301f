import type { Probe } from '../connections/probe.js';
import type { TokenServices } from '../connections/tokens.js';
import { SheafError } from '../core/errors.js';
import type { AccountingSystem, Books } from './books.js';
import { openBusinessCentral } from './business-central/books.js';
import { openQuickBooks } from './quickbooks/books.js';
import type { Access } from './session.js';

export function openBooks(system: AccountingSystem, access: Access): Promise<Books> {
  return system === 'quickbooks' ? openQuickBooks(access) : openBusinessCentral(access);
}

/** Reads the company's name, and changes nothing. A failure is an answer, not an error. */
export async function testBooks(
  services: TokenServices,
  workspaceId: string,
  connectionId: string,
  system: AccountingSystem,
): Promise<Probe> {
  try {
    const books = await openBooks(system, { services, workspaceId, connectionId });
    return { ok: true, message: `Connected to ${await books.companyName()} in ${books.title}.` };
  } catch (error) {
    if (!(error instanceof SheafError)) throw error;
    return { ok: false, message: error.message };
  }
}
