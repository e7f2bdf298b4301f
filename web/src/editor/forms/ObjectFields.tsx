import { Button, Group, Text } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { isObject, ownValue } from '../../../../src/core/json.js';
import { sentence } from '../../ui/format.js';
import { blankOf, isShown, withProperty } from '../model/drafts.js';
import { AddButton, IconButton } from './buttons.js';
import { Field } from './Field.js';
import classes from './Form.module.css';
import { errorAt, type FieldProps, useForm } from './form-context.js';
import { Labelled } from './Labelled.js';

/** A field for each property, with nothing around them. */
export function ObjectFields({ schema, value, onChange, path, only }: FieldProps & { only?: string[] }) {
  const form = useForm();
  const object = isObject(value) ? value : {};
  const properties = schema.properties ?? {};
  const shown = Object.entries(properties).filter(([key, property]) => {
    if (property.const !== undefined || (only && !only.includes(key))) return false;
    return isShown(schema, key, object) || errorAt(form, [...path, key], key);
  });
  const unknown = Object.keys(object).filter((key) => !Object.hasOwn(properties, key));
  return (
    <>
      {shown.map(([key, property]) => (
        <Field
          key={key}
          schema={property}
          value={ownValue(object, key)}
          onChange={(child) => onChange(withProperty(schema, object, key, child))}
          path={[...path, key]}
          label={property.title ?? sentence(key)}
          required={schema.required?.includes(key)}
        />
      ))}
      {unknown.map((key) => (
        <Group key={key} wrap="nowrap" justify="space-between">
          <Text size="xs" c="var(--mantine-color-error)">
            {errorAt(form, [...path, key], key) ?? `${key} is not a known setting.`}
          </Text>
          <IconButton
            label={`Remove ${key}`}
            icon={IconTrash}
            onClick={() => onChange(withProperty(schema, object, key, undefined))}
          />
        </Group>
      ))}
    </>
  );
}

export function GroupField(field: FieldProps) {
  const { schema, value, onChange, label, required, bare } = field;
  if (bare) return <ObjectFields {...field} />;
  const present = required || value !== undefined;
  return (
    <Labelled field={field} composite>
      {present ? (
        <div className={classes.card}>
          <ObjectFields {...field} />
          {!required && (
            <Button
              variant="subtle"
              color="gray"
              size="compact-xs"
              w="fit-content"
              onClick={() => onChange(undefined)}
            >
              Remove {label.toLowerCase()}
            </Button>
          )}
        </div>
      ) : (
        <AddButton onClick={() => onChange(blankOf(schema))}>{`Set up ${label.toLowerCase()}`}</AddButton>
      )}
    </Labelled>
  );
}
