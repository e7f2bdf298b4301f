import type { z } from 'zod';
import {
  CONNECTION_SETTINGS,
  CONNECTION_TYPES,
  type ConnectionType,
  type SettingMeta,
  settingApplies,
  settingMeta,
} from '../api/connections.js';
import { SheafError } from '../core/errors.js';
import { isObject, type JsonObject } from '../core/json.js';
import { didYouMean } from '../core/suggest.js';

export interface SplitSettings {
  plain: JsonObject;
  secrets: JsonObject;
}

export function invalidConnection(message: string): SheafError {
  return new SheafError('invalid_connection', message);
}

export function checkedType(type: string): ConnectionType {
  const known = CONNECTION_TYPES.find((candidate) => candidate === type);
  if (known) return known;
  const hint = didYouMean(type, CONNECTION_TYPES) || ` Use one of: ${CONNECTION_TYPES.join(', ')}.`;
  throw invalidConnection(`There is no type of connection "${type}".${hint}`);
}

function fieldsOf(type: ConnectionType): [name: string, meta: SettingMeta][] {
  return Object.entries(CONNECTION_SETTINGS[type].shape).map(([name, field]) => [name, settingMeta(field)]);
}

function objectOf(given: unknown): JsonObject {
  if (isObject(given)) return given;
  throw invalidConnection("The connection's settings must be an object.");
}

/** Names the setting and never its value, which may be a secret. */
function describe(issue: z.core.$ZodIssue, type: ConnectionType, given: JsonObject): string {
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys(CONNECTION_SETTINGS[type].shape);
    return issue.keys.map((key) => `There is no setting "${key}".${didYouMean(key, known)}`).join(' ');
  }
  const name = String(issue.path[0]);
  if (given[name] === undefined) return `The setting "${name}" is required.`;
  const continues = issue.message.startsWith('must');
  return `The setting "${name}" ${continues ? issue.message : `is not valid (${issue.message})`}.`;
}

/** A form sends an empty field as "" or null. Settings that the chosen sign-in does not use are dropped. */
export function checkedSettings(type: ConnectionType, given: unknown): SplitSettings {
  const entries = Object.entries(objectOf(given));
  const filled = Object.fromEntries(entries.filter(([, value]) => value !== '' && value !== null));
  const parsed = CONNECTION_SETTINGS[type].safeParse(filled);
  if (!parsed.success) {
    throw invalidConnection(parsed.error.issues.map((issue) => describe(issue, type, filled)).join(' '));
  }
  const settings = parsed.data as JsonObject;
  const split: SplitSettings = { plain: {}, secrets: {} };
  for (const [name, meta] of fieldsOf(type)) {
    const value = settings[name];
    if (value === undefined || !settingApplies(meta, settings)) continue;
    split[meta.secret ? 'secrets' : 'plain'][name] = value;
  }
  return split;
}

/**
 * The settings that replace `before`. A secret that is left out is kept, and null clears it. If it could be
 * kept across a change of address, anyone who may edit a connection could have it sent to a server of theirs.
 */
export function revisedSettings(
  type: ConnectionType,
  before: SplitSettings,
  given: unknown,
): SplitSettings & { moved: boolean } {
  const settings = objectOf(given);
  const kept = Object.entries(before.secrets).filter(([name]) =>
    [undefined, ''].includes(settings[name] as string),
  );
  const after = checkedSettings(type, { ...settings, ...Object.fromEntries(kept) });
  const [moved] =
    fieldsOf(type).find(([name, meta]) => meta.destination && before.plain[name] !== after.plain[name]) ?? [];
  const [exposed] = kept.find(([name]) => name in after.secrets) ?? [];
  if (moved && exposed) {
    throw invalidConnection(
      `Changing "${moved}" changes where the secrets are sent, so "${exposed}" must be entered again.`,
    );
  }
  return { ...after, moved: moved !== undefined };
}
