import { Select, TextInput } from '@mantine/core';
import { useState } from 'react';
import {
  type ConnectionRecord,
  type ConnectionType,
  settingApplies,
} from '../../../../src/api/connections.js';
import type { JsonObject } from '../../../../src/core/json.js';
import { api } from '../../api/client.js';
import { useAction } from '../../api/queries.js';
import { Form } from '../../ui/Form.js';
import { type Kind, useKinds } from './kinds.js';
import { SettingField } from './SettingField.js';

function withDefaults(kind: Kind | undefined, entered: JsonObject): JsonObject {
  const defaults = Object.entries(kind?.properties ?? {}).filter(
    ([, schema]) => schema.default !== undefined,
  );
  return {
    ...Object.fromEntries(defaults.map(([name, schema]) => [name, schema.default ?? null])),
    ...entered,
  };
}

export function ConnectionForm({
  connection,
  onClose,
}: {
  connection?: ConnectionRecord;
  onClose: () => void;
}) {
  const kinds = useKinds();
  const [type, setType] = useState<ConnectionType>(connection?.type ?? 'http');
  const [entered, setEntered] = useState<JsonObject>(connection?.settings ?? {});
  const kind = kinds.find((candidate) => candidate.type === type);
  const values = withDefaults(kind, entered);
  const fields = Object.entries(kind?.properties ?? {}).filter(([, schema]) =>
    settingApplies(schema, values),
  );

  function send(name: string) {
    const settings = Object.fromEntries(
      Object.entries(values).filter(([key]) => fields.some(([field]) => field === key)),
    );
    if (connection) return api.updateConnection({ params: { id: connection.id }, body: { name, settings } });
    return api.createConnection({ body: { name, type, settings } });
  }
  const save = useAction(send, { quiet: true, onSuccess: onClose });

  function changeType(next: ConnectionType | null) {
    if (!next || next === type) return;
    setType(next);
    setEntered({});
  }

  return (
    <Form submit="Save" action={save} onSubmit={(field) => save.mutate(field('name'))} onCancel={onClose}>
      <TextInput
        label="Name"
        name="name"
        description="Workflows refer to it by this."
        defaultValue={connection?.name}
        maxLength={200}
        required
        data-autofocus
      />
      {!connection && (
        <Select
          label="Type"
          description={kind?.description}
          data={kinds.map(({ type, title }) => ({ value: type, label: title }))}
          value={type}
          onChange={changeType}
        />
      )}
      {fields.map(([name, schema]) => (
        <SettingField
          key={`${type}.${name}`}
          schema={schema}
          value={values[name]}
          required={Boolean(kind?.required?.includes(name) || schema.requiredWhenShown)}
          stored={Boolean(connection?.secrets.includes(name))}
          onChange={(value) => setEntered({ ...entered, [name]: value })}
        />
      ))}
    </Form>
  );
}
