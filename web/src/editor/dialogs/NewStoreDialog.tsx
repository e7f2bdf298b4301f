import { Button, Group, Input, Modal, Stack, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { StoreRecord } from '../../../../src/api/stores.js';
import type { JsonObject } from '../../../../src/core/json.js';
import { api } from '../../api/client.js';
import { refresh, useAction } from '../../api/queries.js';
import { SchemaBuilder } from '../forms/SchemaBuilder.js';

interface Props {
  onCreated: (store: StoreRecord) => void;
  onClose: () => void;
}

export function NewStoreDialog({ onCreated, onClose }: Props) {
  const [name, setName] = useState('');
  const [schema, setSchema] = useState<JsonObject>({ type: 'object', properties: {} });
  const create = useAction(() => api.createStore({ body: { name, schema } }), {
    async onSuccess(store) {
      await refresh('listStores');
      onCreated(store);
      onClose();
    },
  });
  return (
    <Modal opened onClose={onClose} title="Create a store" closeOnClickOutside={false}>
      <Stack>
        <TextInput
          label="Name"
          data-autofocus
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <div>
          <Input.Label labelElement="div" mb={6}>
            Fields of each entry
          </Input.Label>
          <SchemaBuilder value={schema} onChange={setSchema} allowSensitive />
        </div>
        <Group justify="end">
          <Button disabled={name.trim() === ''} loading={create.isPending} onClick={() => create.mutate()}>
            Create store
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
