import { Checkbox, Group, NativeSelect, Paper, Stack, Text } from '@mantine/core';
import { IconAdjustmentsHorizontal, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import type { JsonObject } from '../../../../src/core/json.js';
import { propertiesOf } from '../../../../src/definition/store-declaration.js';
import { AddButton, IconButton } from './buttons.js';
import { NameInput } from './NameInput.js';
import { PropertyDetails } from './PropertyDetails.js';
import {
  asSchema,
  KINDS,
  kindOfProperty,
  renameProperty,
  requiredOf,
  setProperty,
  setRequired,
  withKind,
} from './property-schemas.js';
import { freeKey, keyFault, withKey } from './records.js';

interface Props {
  /** JSON Schema for an object. Keywords that have no control here are kept. */
  value: JsonObject;
  onChange: (schema: JsonObject) => void;
  /** Offers to encrypt a top-level field, as stores can. */
  allowSensitive?: boolean;
  /** Offers the wordings that a field has on a page, in place of whether it is required. */
  forExtraction?: boolean;
}

export function SchemaBuilder(props: Props) {
  const { value, onChange } = props;
  const properties = propertiesOf(value);
  const [added, setAdded] = useState<string>();
  const add = () => {
    setAdded(freeKey(properties));
    onChange(setProperty(value, freeKey(properties), { type: 'string' }));
  };
  return (
    <Stack gap={6}>
      {Object.keys(properties).map((name, index) => (
        <Property key={index} {...props} name={name} isNew={name === added} />
      ))}
      <AddButton onClick={add}>Add field</AddButton>
    </Stack>
  );
}

function Property({ name, isNew, value, onChange, ...options }: Props & { name: string; isNew: boolean }) {
  const [detailed, setDetailed] = useState(false);
  const property = asSchema(propertiesOf(value)[name]);
  const change = (next: JsonObject | undefined) => onChange(setProperty(value, name, next));
  return (
    <Paper withBorder p={8} bg="transparent" role="group" aria-label={`Field ${name}`}>
      <Stack gap={8}>
        <Group gap={6} wrap="nowrap" align="start">
          <NameInput
            aria-label="Field name"
            size="xs"
            flex={1}
            value={name}
            autoFocus={isNew}
            onFocus={(event) => isNew && event.target.select()}
            faultOf={(next) => keyFault(propertiesOf(value), next)}
            onCommit={(next) => onChange(renameProperty(value, name, next))}
          />
          <KindSelect label="Type" property={property} onChange={change} />
          <IconButton
            label="More settings"
            icon={IconAdjustmentsHorizontal}
            aria-expanded={detailed}
            onClick={() => setDetailed(!detailed)}
          />
          <IconButton label="Remove field" icon={IconTrash} onClick={() => change(undefined)} />
        </Group>
        {!options.forExtraction && (
          <Group>
            <Checkbox
              size="xs"
              label="Required"
              checked={requiredOf(value).includes(name)}
              onChange={(event) => onChange(setRequired(value, name, event.target.checked))}
            />
            {options.allowSensitive && (
              <Checkbox
                size="xs"
                label="Sensitive"
                checked={property.sensitive === true}
                onChange={(event) =>
                  change(withKey(property, 'sensitive', event.target.checked || undefined))
                }
              />
            )}
          </Group>
        )}
        {detailed && <PropertyDetails property={property} onChange={change} labels={options.forExtraction} />}
        <Contents value={property} onChange={change} forExtraction={options.forExtraction} />
      </Stack>
    </Paper>
  );
}

function Contents({ value, onChange, forExtraction }: Props) {
  const kind = kindOfProperty(value);
  if (kind === 'object')
    return <SchemaBuilder value={value} onChange={onChange} forExtraction={forExtraction} />;
  if (kind !== 'array') return null;
  const items = asSchema(value.items);
  const change = (next: JsonObject) => onChange({ ...value, items: next });
  return (
    <>
      <Group gap={6}>
        <Text size="xs">Each item is</Text>
        <KindSelect label="Type of each item" property={items} onChange={change} />
      </Group>
      <Contents value={items} onChange={change} forExtraction={forExtraction} />
    </>
  );
}

function KindSelect(props: { label: string; property: JsonObject; onChange: Props['onChange'] }) {
  return (
    <NativeSelect
      aria-label={props.label}
      size="xs"
      w={112}
      data={KINDS}
      value={kindOfProperty(props.property)}
      onChange={(event) => props.onChange(withKind(props.property, event.target.value))}
    />
  );
}
