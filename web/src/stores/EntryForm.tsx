import { NativeSelect, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { EntryRecord, StoreRecord } from '../../../src/api/stores.js';
import { type JsonObject, ownValue } from '../../../src/core/json.js';
import { api } from '../api/client.js';
import { refresh, useAction } from '../api/queries.js';
import { withKey } from '../editor/forms/records.js';
import { Form } from '../ui/Form.js';
import { JsonEditor } from '../ui/JsonEditor.js';
import { FormOrJson, useJsonMode } from './FormOrJson.js';
import { type Field, fieldsOf, takesJson, textOf, valueOfText } from './fields.js';
import { isConflict, SAVE_OVER, StoredNow } from './StoredNow.js';
import { rewriteEntry, storedInPlaceOf } from './saving.js';

interface Props {
  store: StoreRecord;
  /** The entry to change. Without one, the form adds an entry. */
  entry?: EntryRecord;
  defaultKey?: string;
  onClose: () => void;
}

export function EntryForm({ store, entry, defaultKey, onClose }: Props) {
  // Only what was typed is converted, so every other field is saved exactly as it was.
  const [{ base, typed }, setDraft] = useState({
    base: entry?.value ?? {},
    typed: new Map<string, string>(),
  });
  const fields = fieldsOf(store.schema, [base]);
  const mode = useJsonMode(
    () => withTyped(base, fields, typed),
    (value) => setDraft({ base: value, typed: new Map() }),
    fields.length === 0 ? '{}' : undefined,
  );

  const [stored, setStored] = useState(entry ?? null);
  const isOvertaken = entry !== undefined && stored !== entry;

  async function rewrite(opened: EntryRecord, value: JsonObject) {
    try {
      return await rewriteEntry(store, opened, value, stored);
    } catch (error) {
      if (!isConflict(error)) throw error;
      const current = await storedInPlaceOf(store, opened);
      setStored(current);
      // Not after a deletion: a list that became empty would take this form with it.
      if (current) void refresh('listRows', 'listEntries');
      throw error;
    }
  }

  async function send(field: (name: string) => string) {
    const value = mode.read();
    if (entry) return rewrite(entry, value);
    const body = { key: field('key').trim(), entryId: field('entryId').trim() || null, value };
    return api.setEntry({ params: { slug: store.slug }, body: { ...body, ifExists: 'fail' } });
  }
  const save = useAction(send, { quiet: true, onSuccess: onClose });

  return (
    <Form
      submit={isOvertaken ? SAVE_OVER : 'Save entry'}
      action={save}
      onSubmit={save.mutate}
      onCancel={onClose}
    >
      {!entry && (
        <SimpleGrid cols={2}>
          <TextInput label="Key" name="key" defaultValue={defaultKey} required data-autofocus />
          <TextInput label="Entry ID" name="entryId" placeholder="Optional" />
        </SimpleGrid>
      )}
      <FormOrJson mode={mode} title="Value" jsonLabel="JSON">
        <Stack gap="xs">
          {fields.map((field) => (
            <FieldInput
              key={field.name}
              field={field}
              text={typed.get(field.name) ?? textOf(field, ownValue(base, field.name))}
              onChange={(text) => setDraft({ base, typed: new Map(typed).set(field.name, text) })}
            />
          ))}
        </Stack>
      </FormOrJson>
      {isOvertaken && stored && <StoredNow value={stored.value} />}
      {entry && (
        <Text size="xs" c="dimmed">
          Once saved, it counts as written now{entry.runId && ', and is no longer linked to its run'}.
        </Text>
      )}
    </Form>
  );
}

function withTyped(base: JsonObject, fields: Field[], typed: Map<string, string>): JsonObject {
  return fields.reduce((value, field) => {
    const text = typed.get(field.name);
    return text === undefined ? value : withKey(value, field.name, valueOfText(field, text));
  }, base);
}

const YES_OR_NO = [
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
];

function FieldInput({
  field,
  text,
  onChange,
}: {
  field: Field;
  text: string;
  onChange: (text: string) => void;
}) {
  const { name, kind, required, sensitive, description, choices } = field;
  if (takesJson(field))
    return <JsonEditor label={name} value={text} onChange={onChange} minHeight={36} maxHeight={240} />;
  const shared = {
    label: name,
    description: description ?? (sensitive && 'Sensitive. It is not shown again once saved.'),
    withAsterisk: required,
    value: text,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  const options = kind === 'boolean' ? YES_OR_NO : choices?.map((value) => ({ value, label: value }));
  if (options) {
    // A mask, or a value from before the schema changed.
    const stray = options.some(({ value }) => value === text) || text === '' ? [] : [text];
    return <NativeSelect {...shared} data={['', ...stray, ...options]} />;
  }
  const isDate = kind === 'date' && !sensitive;
  return (
    <TextInput
      {...shared}
      type={isDate ? 'date' : 'text'}
      inputMode={kind === 'number' || kind === 'integer' ? 'decimal' : undefined}
      autoComplete="off"
      onFocus={({ target }) => sensitive && target.select()}
    />
  );
}
