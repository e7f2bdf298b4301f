import type { ResourceKind } from '../../../../src/definition/fields.js';
import { findResource, type Resource } from '../../../../src/definition/resources.js';
import { propertiesOf, sensitiveFields } from '../../../../src/definition/store-declaration.js';
import { useAll } from '../../api/paging.js';
import { useEditorState } from '../state/context.js';
import { useForm } from './form-context.js';

/** Undefined while they load. A store that the file declares counts, since saving creates it. */
export function useResources(kind: ResourceKind, enabled = true): readonly Resource[] | undefined {
  const only = (wanted: ResourceKind) => ({ enabled: enabled && kind === wanted });
  const lists = {
    store: useAll('listStores', undefined, only('store')).data,
    connection: useAll('listConnections', undefined, only('connection')).data,
    workflow: useAll('listWorkflows', undefined, only('workflow')).data,
  };
  const declarations = useEditorState(({ history }) => history.present.stores);
  const existing: readonly Resource[] | undefined = lists[kind];
  if (kind !== 'store' || !existing) return existing;
  const declared = Object.entries(declarations ?? {}).filter(([name]) => !findResource(name, existing));
  return [...existing, ...declared.map(([name, { schema }]) => ({ id: name, name, schema }))];
}

/** The store that the form's node uses. */
export function useStore(): Resource | undefined {
  const { store } = useForm().config;
  return findResource(String(store), useResources('store', store !== undefined) ?? []);
}

export function useStoreProperties(): { name: string; sensitive: boolean }[] {
  const schema = useStore()?.schema ?? {};
  const sensitive = sensitiveFields(schema);
  return Object.keys(propertiesOf(schema)).map((name) => ({ name, sensitive: sensitive.includes(name) }));
}
