import fs from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { messageOf } from '../core/errors.js';
import type { Json } from '../core/json.js';
import { conventionsOf } from '../core/locale.js';
import { decodeText } from '../documents/text.js';
import { fileFault, usageError } from './exit.js';

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 up.');
  return Number(text);
}

export function knownLocale(text: string): string {
  if (!conventionsOf(text)) throw new InvalidArgumentError('Give a locale such as en-GB or de-DE.');
  return text;
}

/** `-` is standard input. */
export function readTextFile(path: string): string {
  try {
    return decodeText(fs.readFileSync(path === '-' ? process.stdin.fd : path));
  } catch (error) {
    throw usageError(`${path} cannot be read: ${fileFault(error).replace(/\.$/, '')}.`);
  }
}

/** JSON written in place, or `@FILE`. */
export function jsonArgument(given: string, label: string): Json {
  const fromFile = given.startsWith('@');
  const text = fromFile ? readTextFile(given.slice(1)) : given;
  try {
    return JSON.parse(text);
  } catch (error) {
    const hint = !fromFile && fs.existsSync(given) ? ` To read the file, write @${given}.` : '';
    throw usageError(`${fromFile ? given.slice(1) : label} is not valid JSON: ${messageOf(error)}.${hint}`);
  }
}

export function itemPosition(text: string): number[] {
  if (!/^\d+(\.\d+)*$/.test(text))
    throw new InvalidArgumentError('Give a position such as 3, or 2.5 in nested loops.');
  return text.split('.').map(Number);
}
