import { Input, List, NumberInput, SimpleGrid, TextInput } from '@mantine/core';
import { useRef, useState } from 'react';
import type { StoreInput, StoreRecord } from '../../../src/api/stores.js';
import type { JsonObject } from '../../../src/core/json.js';
import { api } from '../api/client.js';
import { refresh, useAction } from '../api/queries.js';
import { SchemaBuilder } from '../editor/forms/SchemaBuilder.js';
import { confirm } from '../ui/confirm.js';
import { Form } from '../ui/Form.js';
import { FormOrJson, useJsonMode } from './FormOrJson.js';
import { lossesOf } from './losses.js';
import { isConflict, SAVE_OVER, StoredNow } from './StoredNow.js';

interface Props {
  store?: StoreRecord;
  onSaved?: (store: StoreRecord) => unknown;
  onCancel?: () => void;
}

const NO_FIELDS = { type: 'object', properties: {} };
const LIMIT = {
  min: 1,
  allowDecimal: false,
  allowNegative: false,
  hideControls: true,
  placeholder: 'No limit',
};

export function StoreForm({ store, onSaved, onCancel }: Props) {
  const [schema, setSchema] = useState<JsonObject>(store?.schema ?? NO_FIELDS);
  // The fields keep what they were opened with, also when the store is fetched again.
  const baseUpdatedAt = useRef(store?.updatedAt);
  const [newer, setNewer] = useState<StoreRecord>();
  const mode = useJsonMode(() => schema, setSchema);

  async function send(field: (name: string) => string) {
    const limit = (name: string) => (field(name) === '' ? undefined : Number(field(name)));
    const body: StoreInput = {
      name: field('name'),
      description: field('description') || ((newer ?? store)?.description ? '' : undefined),
      schema: mode.read(),
      retention: { maxEntriesPerKey: limit('maxEntriesPerKey'), maxAgeDays: limit('maxAgeDays') },
    };
    if (!store) return api.createStore({ body });
    return (await acceptsLosses(newer ?? store, body)) ? update(store.slug, body) : undefined;
  }

  async function update(slug: string, body: StoreInput) {
    const params = { slug };
    try {
      const saved = await api.updateStore({
        params,
        body: { ...body, baseUpdatedAt: baseUpdatedAt.current },
      });
      baseUpdatedAt.current = saved.updatedAt;
      setNewer(undefined);
      return saved;
    } catch (error) {
      if (!isConflict(error)) throw error;
      const current = await api.getStore({ params });
      baseUpdatedAt.current = current.updatedAt;
      setNewer(current);
      void refresh('getStore');
      throw error;
    }
  }
  const save = useAction(send, { quiet: true, onSuccess: (saved) => saved && onSaved?.(saved) });
  const submit = store ? 'Save changes' : 'Create store';

  return (
    <Form submit={newer ? SAVE_OVER : submit} action={save} onSubmit={save.mutate} onCancel={onCancel}>
      <TextInput
        label="Name"
        name="name"
        defaultValue={store?.name}
        maxLength={200}
        required
        data-autofocus
      />
      <TextInput label="Description" name="description" defaultValue={store?.description ?? ''} />
      <FormOrJson
        mode={mode}
        title="Fields of each entry"
        jsonLabel="JSON Schema"
        description="A sensitive field is encrypted, and hidden here and in exports. Workflows can still read it."
      >
        <SchemaBuilder value={schema} onChange={setSchema} allowSensitive />
      </FormOrJson>
      <Input.Wrapper label="Retention" labelElement="div" description="The oldest entries go first.">
        <SimpleGrid cols={2} mt={6}>
          <NumberInput
            {...LIMIT}
            size="xs"
            label="Most entries per key"
            name="maxEntriesPerKey"
            defaultValue={store?.retention.maxEntriesPerKey}
          />
          <NumberInput
            {...LIMIT}
            size="xs"
            label="Days to keep an entry"
            name="maxAgeDays"
            defaultValue={store?.retention.maxAgeDays}
          />
        </SimpleGrid>
      </Input.Wrapper>
      {newer && <StoredNow value={settingsOf(newer)} />}
    </Form>
  );
}

function settingsOf({ name, description, retention, schema }: StoreRecord) {
  return { name, description, retention, schema } as JsonObject;
}

async function acceptsLosses(store: StoreRecord, changed: StoreInput): Promise<boolean> {
  const losses = lossesOf(store, changed);
  const message = (
    <List size="sm" spacing={4}>
      {losses.map((loss) => (
        <List.Item key={loss}>{loss}</List.Item>
      ))}
    </List>
  );
  return (
    losses.length === 0 || confirm({ title: 'Change this store?', message, action: 'Save', danger: true })
  );
}
