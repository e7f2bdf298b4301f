import { hash, randomBytes } from 'node:crypto';

export function newToken(): string {
  return randomBytes(32).toString('base64url');
}

/** A token has too many bits to be guessed, so a fast hash protects it as well as a slow one would. */
export function hashOf(token: string): string {
  return hash('sha256', token, 'base64url');
}
