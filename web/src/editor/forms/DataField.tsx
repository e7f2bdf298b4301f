import { Button, Group, Menu, SegmentedControl } from '@mantine/core';
import { IconChevronDown, IconTrash } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import { isObject, type Json } from '../../../../src/core/json.js';
import { CodeInput } from '../expressions/CodeInput.js';
import { LastValue } from '../expressions/LastValue.js';
import { AddButton, IconButton } from './buttons.js';
import classes from './Form.module.css';
import { type FieldProps, useLabelling } from './form-context.js';
import { JsonInput } from './JsonInput.js';
import { Labelled } from './Labelled.js';
import { Rows } from './RecordField.js';
import { freeKey, isNested, typedValue, withKey } from './records.js';
import { useStoreProperties } from './use-resources.js';

type ValueProps = Pick<FieldProps, 'label' | 'value' | 'onChange'>;

const STARTS: Record<string, Json | undefined> = { Text: undefined, Fields: {}, List: [] };

function viewOf(value: Json | undefined): string {
  if (Array.isArray(value)) return 'List';
  return isObject(value) ? 'Fields' : 'Text';
}

/** Any JSON, with tokens in it: as one text, as named fields, as a list, or written out. */
export function DataField(field: FieldProps) {
  const { schema, onChange, label, required, path } = field;
  const objectOnly = schema.type === 'object';
  const value = objectOnly ? (field.value ?? {}) : field.value;
  const [asJson, setAsJson] = useState(false);
  const view = asJson || (objectOnly && !isObject(value)) ? 'JSON' : viewOf(value);
  // A look at another view must not cost what was written in this one.
  const setAside = useRef({ ...STARTS });
  const choose = (next: string) => {
    setAsJson(next === 'JSON');
    if (next === 'JSON' || next === viewOf(value)) return;
    setAside.current[viewOf(value)] = value;
    onChange(setAside.current[next]);
  };
  const isEmpty = (next: Json | undefined) => isObject(next) && Object.keys(next).length === 0;
  const storeProperties = useStoreProperties();
  const { error } = useLabelling(field);
  const views = (
    <SegmentedControl
      size="xs"
      className={classes.views}
      aria-label={`How to write ${label}`}
      data={objectOnly ? ['Fields', 'JSON'] : [...Object.keys(STARTS), 'JSON']}
      value={view}
      onChange={choose}
    />
  );
  return (
    <Labelled field={field} corner={views}>
      {view === 'JSON' ? (
        <div onFocusCapture={() => setAsJson(true)}>
          <JsonInput label={label} value={field.value} onChange={onChange} />
          <LastValue source={value} kind="template" />
        </div>
      ) : (
        <Value
          label={label}
          value={value}
          onChange={(next) => onChange(objectOnly && !required && isEmpty(next) ? undefined : next)}
          invalid={error !== undefined}
          placeholder={typeof schema.default === 'string' ? schema.default : undefined}
          suggested={path.length === 2 ? storeProperties.map(({ name }) => name) : []}
        />
      )}
    </Labelled>
  );
}

function Value(props: ValueProps & { invalid?: boolean; placeholder?: string; suggested?: string[] }) {
  const { label, value, onChange, invalid, placeholder, suggested } = props;
  if (Array.isArray(value)) return <Items label={label} value={value} onChange={onChange} />;
  if (isObject(value)) {
    return (
      <Rows
        value={value}
        onChange={onChange}
        blank=""
        suggested={suggested}
        cell={(name, child, change) => <Value label={name} value={child} onChange={change} />}
        more={<AddNested onAdd={(child) => onChange(withKey(value, freeKey(value), child))} />}
      />
    );
  }
  return (
    <div>
      <CodeInput
        label={label}
        language="template"
        value={value === undefined ? '' : String(value)}
        onChange={(text) => onChange(text === '' ? undefined : typedValue(text))}
        {...{ invalid, placeholder }}
      />
      <LastValue source={value} kind="template" />
    </div>
  );
}

function Items({ label, value, onChange }: ValueProps & { value: Json[] }) {
  const last = value.at(-1);
  const likeLast = isObject(last) ? Object.fromEntries(Object.keys(last).map((key) => [key, ''])) : '';
  return (
    <>
      {value.map((item, index) => (
        <Group key={index} gap={4} wrap="nowrap" align="start">
          <div className={isNested(item) ? classes.nested : undefined} style={{ flex: 1, minWidth: 0 }}>
            <Value
              label={`${label} ${index + 1}`}
              value={item}
              onChange={(next) => onChange(value.with(index, next === undefined ? '' : next))}
            />
          </div>
          <IconButton
            label={`Remove ${label} ${index + 1}`}
            icon={IconTrash}
            size="sm"
            mt={4}
            onClick={() => onChange(value.toSpliced(index, 1))}
          />
        </Group>
      ))}
      <div>
        <AddButton onClick={() => onChange([...value, likeLast])}>Add item</AddButton>
        <AddNested onAdd={(item) => onChange([...value, item])} />
      </div>
    </>
  );
}

function AddNested({ onAdd }: { onAdd: (value: Json) => void }) {
  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <Button variant="subtle" size="compact-xs" px={3} aria-label="Nest fields or a list">
          <IconChevronDown size={14} />
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => onAdd({})}>Add a group of fields</Menu.Item>
        <Menu.Item onClick={() => onAdd([])}>Add a list</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
