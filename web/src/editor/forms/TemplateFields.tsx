import { SegmentedControl } from '@mantine/core';
import { useState } from 'react';
import { isObject, type Json } from '../../../../src/core/json.js';
import { CodeInput } from '../expressions/CodeInput.js';
import { LastValue } from '../expressions/LastValue.js';
import { type FieldProps, useLabelling } from './form-context.js';
import { JsonInput } from './JsonInput.js';
import { Labelled } from './Labelled.js';
import { Rows } from './RecordField.js';
import { typedValue } from './records.js';
import { useStoreProperties } from './use-resources.js';

const PLACEHOLDERS = {
  template: 'Text, or {{ for data',
  expression: 'payload.total > 100',
  script: 'return payload;',
};

/** One text: a template, an expression or a script. */
export function CodeField(field: FieldProps) {
  const { schema, value, onChange, label, required } = field;
  const language = schema.field === 'expression' || schema.field === 'script' ? schema.field : 'template';
  const takesNumber = schema.anyOf !== undefined;
  const change = (text: string) => {
    // A required key stays, since it may be what tells this kind of rule from another.
    if (text === '') onChange(required && language === 'expression' ? '' : undefined);
    else onChange(takesNumber ? typedValue(text) : text);
  };
  return (
    <Labelled field={field}>
      <div>
        <CodeInput
          label={label}
          language={language}
          value={String(value ?? '')}
          onChange={change}
          multiline={schema.multiline || language === 'script'}
          placeholder={schema.default?.toString() ?? PLACEHOLDERS[language]}
          invalid={useLabelling(field).error !== undefined}
        />
        {language !== 'script' && <LastValue source={value} kind={language} />}
      </div>
    </Labelled>
  );
}

function Cell({ label, value, onChange }: Pick<FieldProps, 'label' | 'value' | 'onChange'>) {
  return (
    <div>
      {typeof value === 'object' && value !== null ? (
        <JsonInput label={label} value={value} onChange={onChange} />
      ) : (
        <CodeInput
          label={label}
          language="template"
          value={value === undefined ? '' : String(value)}
          onChange={(text) => onChange(text === '' ? undefined : typedValue(text))}
          placeholder={PLACEHOLDERS.template}
        />
      )}
      <LastValue source={value} kind="template" />
    </div>
  );
}

function viewOf(value: Json | undefined, objectOnly: boolean): string {
  if (isObject(value) || (objectOnly && value === undefined)) return 'Fields';
  return Array.isArray(value) || objectOnly ? 'JSON' : 'Text';
}

/** Any JSON, with tokens in it: as one text, as named fields, or written out. */
export function DataField(field: FieldProps) {
  const { schema, value, onChange, label, required, path } = field;
  const objectOnly = schema.type === 'object';
  const [asJson, setAsJson] = useState(false);
  const view = asJson ? 'JSON' : viewOf(value, objectOnly);
  const storeProperties = useStoreProperties();
  const choose = (next: string) => {
    setAsJson(next === 'JSON');
    if (next !== 'JSON' && next !== viewOf(value, objectOnly)) onChange(next === 'Fields' ? {} : undefined);
  };
  const mayGo = objectOnly && !required;
  return (
    <Labelled field={field}>
      <SegmentedControl
        size="xs"
        w="fit-content"
        aria-label={`How to write ${label}`}
        data={objectOnly ? ['Fields', 'JSON'] : ['Text', 'Fields', 'JSON']}
        value={view}
        onChange={choose}
      />
      {view === 'Text' && <Cell label={label} value={value} onChange={onChange} />}
      {view === 'Fields' && (
        <Rows
          value={isObject(value) ? value : {}}
          onChange={(next) => onChange(mayGo && Object.keys(next).length === 0 ? undefined : next)}
          blank=""
          suggested={path.length === 2 ? storeProperties.map(({ name }) => name) : []}
          cell={(name, child, change) => <Cell label={name} value={child} onChange={change} />}
        />
      )}
      {view === 'JSON' && (
        <div onFocusCapture={() => setAsJson(true)}>
          <JsonInput label={label} value={value} onChange={onChange} />
          <LastValue source={value} kind="template" />
        </div>
      )}
    </Labelled>
  );
}
