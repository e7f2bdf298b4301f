import { createClient } from '../../../src/api/client.js';
import { CSRF_HEADER } from '../../../src/api/route.js';

let csrfToken: string | null = null;

export function setCsrfToken(token: string | null): void {
  csrfToken = token;
}

export function sessionHeaders(): Record<string, string> {
  return csrfToken ? { [CSRF_HEADER]: csrfToken } : {};
}

export const api = createClient({ headers: sessionHeaders });
