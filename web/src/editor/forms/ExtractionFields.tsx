import { NativeSelect, SegmentedControl } from '@mantine/core';
import { useState } from 'react';
import { isObject, type JsonObject } from '../../../../src/core/json.js';
import { propertiesOf } from '../../../../src/definition/store-declaration.js';
import { optionsOf } from '../model/schema.js';
import { choicesOf } from './choices.js';
import type { FieldProps } from './form-context.js';
import { JsonInput } from './JsonInput.js';
import { Labelled } from './Labelled.js';
import { asSchema } from './property-schemas.js';
import { SchemaBuilder } from './SchemaBuilder.js';

const OWN = 'own';

/** A preset where the node has some, or fields of the user's own. */
export function SchemaField(field: FieldProps) {
  const { schema, value, onChange, label } = field;
  const [view, setView] = useState('Fields');
  const presets = optionsOf(schema).flatMap((option) => option.enum ?? []);
  const preset = presets.length > 0 && !isObject(value) ? (value ?? '') : undefined;
  return (
    <Labelled field={field}>
      {presets.length > 0 && (
        <NativeSelect
          size="xs"
          aria-label={label}
          data={[...choicesOf(presets, preset), { value: OWN, label: 'My own fields' }]}
          value={String(preset ?? OWN)}
          onChange={({ target }) =>
            onChange(target.value === OWN ? { type: 'object', properties: {} } : target.value)
          }
        />
      )}
      {preset === undefined && (
        <>
          <SegmentedControl
            size="xs"
            w="fit-content"
            aria-label={`How to write ${label}`}
            data={['Fields', 'JSON']}
            value={view}
            onChange={setView}
          />
          {view === 'JSON' ? (
            <JsonInput label={label} value={value} onChange={(next) => onChange(next ?? {})} />
          ) : (
            <SchemaBuilder value={asSchema(value)} onChange={onChange} forExtraction={presets.length > 0} />
          )}
        </>
      )}
    </Labelled>
  );
}

export function ExtraFieldsField(field: FieldProps) {
  const change = (schema: JsonObject) => {
    const properties = propertiesOf(schema);
    field.onChange(Object.keys(properties).length > 0 ? properties : undefined);
  };
  return (
    <Labelled field={field}>
      <SchemaBuilder value={{ properties: asSchema(field.value) }} onChange={change} forExtraction />
    </Labelled>
  );
}
