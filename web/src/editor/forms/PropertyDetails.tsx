import { Group, NumberInput, TagsInput, TextInput } from '@mantine/core';
import type { Json, JsonObject } from '../../../../src/core/json.js';
import { kindOfProperty } from './property-schemas.js';
import { withKey } from './records.js';

interface Props {
  property: JsonObject;
  onChange: (property: JsonObject) => void;
  labels: boolean | undefined;
}

const BOUNDS = { minimum: 'At least', maximum: 'At most' };

export function PropertyDetails({ property, onChange, labels }: Props) {
  const kind = kindOfProperty(property);
  const set = (key: string, value: Json | undefined) => onChange(withKey(property, key, value));
  const tags = (key: string) => ({
    size: 'xs',
    splitChars: [],
    value: [property[key]].flat().filter((each) => typeof each === 'string'),
    onChange: (list: string[]) => set(key, list.length > 0 ? list : undefined),
  });
  return (
    <>
      <TextInput
        size="xs"
        label="Description"
        value={String(property.description ?? '')}
        onChange={(event) => set('description', event.target.value || undefined)}
      />
      {labels && (
        <TagsInput label="Labels on the page" placeholder="Type one, then Enter" {...tags('labels')} />
      )}
      {kind === 'string' && (
        <TagsInput label="Allowed values" placeholder="Type one, then Enter" {...tags('enum')} />
      )}
      {(kind === 'number' || kind === 'integer') && (
        <Group grow gap={6}>
          {Object.entries(BOUNDS).map(([key, label]) => (
            <NumberInput
              key={key}
              size="xs"
              label={label}
              hideControls
              value={typeof property[key] === 'number' ? property[key] : ''}
              onChange={(value) =>
                set(key, Number.isNaN(Number.parseFloat(String(value))) ? undefined : Number(value))
              }
            />
          ))}
        </Group>
      )}
    </>
  );
}
