import type { ConnectionType, SettingMeta } from '../../../../src/api/connections.js';
import type { Json } from '../../../../src/core/json.js';
import { useAll } from '../../api/paging.js';

/** The part of JSON Schema that connections' settings use. */
export interface SettingSchema extends SettingMeta {
  type?: string;
  enum?: string[];
  default?: Json;
  minimum?: number;
  maximum?: number;
}

export interface Kind {
  type: ConnectionType;
  title: string;
  description: string;
  properties: Record<string, SettingSchema>;
  required?: string[];
}

export function useKinds(): Kind[] {
  const { data = [] } = useAll('listConnectionTypes');
  return data.map(({ type, settings }) => ({ ...settings, type }) as unknown as Kind);
}
