import { Anchor, NativeSelect, Text } from '@mantine/core';
import { useState } from 'react';
import type { ResourceKind } from '../../../../src/definition/fields.js';
import { candidatesFor, findResource, type Resource } from '../../../../src/definition/resources.js';
import { sentence } from '../../ui/format.js';
import { NewStoreDialog } from '../dialogs/NewStoreDialog.js';
import { AddButton } from './buttons.js';
import type { FieldProps } from './form-context.js';
import { Labelled } from './Labelled.js';
import { useResources } from './use-resources.js';

const MISSING = 'missing';

/** A store, a connection or a workflow. */
export function ResourceField(field: FieldProps) {
  const { schema, value, onChange, label, required } = field;
  const kind = schema.field as ResourceKind;
  const all = useResources(kind);
  const [creating, setCreating] = useState(false);
  const reference = String(value ?? '');
  const chosen = findResource(reference, all ?? []);
  const fits = (each: Resource) =>
    each === chosen || (schema.connectionTypes?.includes(each.type ?? '') ?? true);
  const choices = all?.filter(fits) ?? [];
  const missing = all !== undefined && reference !== '' && candidatesFor(reference, all).length === 0;
  // A name reads better in the file, but only an id tells namesakes apart.
  const choose = (found: Resource | undefined) =>
    onChange(
      found &&
        (candidatesFor(found.name, all ?? []).every(({ id }) => id === found.id) ? found.name : found.id),
    );
  const note = `The selected ${kind}, "${reference}", no longer exists in this workspace. Choose another.`;
  return (
    <Labelled field={field} error={missing ? note : undefined}>
      <NativeSelect
        size="xs"
        aria-label={label}
        error={missing}
        data={[
          ...(missing ? [{ value: MISSING, label: `${sentence(kind)} not found`, disabled: true }] : []),
          { value: '', label: required ? `Choose a ${kind}` : 'None' },
          ...choices.map(({ id, name }) => ({ value: id, label: name })),
        ]}
        value={missing ? MISSING : (chosen?.id ?? '')}
        onChange={({ target }) => choose(choices.find(({ id }) => id === target.value))}
      />
      {all && choices.length === 0 && <NoneYet kind={kind} types={schema.connectionTypes} />}
      {kind === 'store' && !chosen && <AddButton onClick={() => setCreating(true)}>Create a store</AddButton>}
      {creating && <NewStoreDialog onCreated={choose} onClose={() => setCreating(false)} />}
    </Labelled>
  );
}

function NoneYet({ kind, types }: { kind: ResourceKind; types: string[] | undefined }) {
  return (
    <Text size="xs" c="dimmed">
      This workspace has no {kind} {types && `of type ${types.join(' or ')} `}yet.{' '}
      {kind === 'store' && 'This node needs one.'}
      {kind === 'connection' && (
        <Anchor href="/settings/connections" target="_blank" inherit>
          Add one in Settings
        </Anchor>
      )}
    </Text>
  );
}
