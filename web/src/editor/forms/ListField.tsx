import { Group, Text } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import type { Json } from '../../../../src/core/json.js';
import { sentence } from '../../ui/format.js';
import { blankOf } from '../model/drafts.js';
import { AddButton, IconButton } from './buttons.js';
import { singular } from './choices.js';
import { Field } from './Field.js';
import classes from './Form.module.css';
import type { FieldProps } from './form-context.js';
import { Labelled } from './Labelled.js';

/** Rules, cases, classes and the like: a card for each, in an order that can be changed. */
export function ListField(field: FieldProps) {
  const { schema, value, onChange, path, label } = field;
  const items = Array.isArray(value) ? value : [];
  const itemSchema = schema.items ?? {};
  const noun = schema.itemName ?? singular(label);
  // A card holds half-typed text of its own, which must not pass to the item that takes its place.
  const [shuffles, setShuffles] = useState(0);
  const rearrange = (next: Json[]) => {
    setShuffles(shuffles + 1);
    onChange(next.length > 0 ? next : undefined);
  };
  const move = (from: number, to: number) =>
    rearrange(items.toSpliced(from, 1).toSpliced(to, 0, items[from] ?? null));
  return (
    <Labelled field={field} composite>
      {items.map((item, index) => {
        const title = `${sentence(noun)} ${index + 1}`;
        return (
          <fieldset key={`${shuffles} ${title}`} className={classes.card} aria-label={title}>
            <Group gap={0} mb={-4}>
              <Text size="xs" c="dimmed" fw={600} flex={1}>
                {title}
              </Text>
              {index > 0 && (
                <IconButton
                  label="Move up"
                  icon={IconArrowUp}
                  size="sm"
                  onClick={() => move(index, index - 1)}
                />
              )}
              {index < items.length - 1 && (
                <IconButton
                  label="Move down"
                  icon={IconArrowDown}
                  size="sm"
                  onClick={() => move(index, index + 1)}
                />
              )}
              <IconButton
                label={`Remove ${noun}`}
                icon={IconTrash}
                size="sm"
                onClick={() => rearrange(items.toSpliced(index, 1))}
              />
            </Group>
            <Field
              schema={itemSchema}
              value={item}
              onChange={(next) => onChange(items.with(index, next ?? ''))}
              path={[...path, index]}
              label={title}
              required
              bare
            />
          </fieldset>
        );
      })}
      {items.length < (schema.maxItems ?? Number.POSITIVE_INFINITY) && (
        <AddButton onClick={() => onChange([...items, blankOf(itemSchema)])}>{`Add ${noun}`}</AddButton>
      )}
    </Labelled>
  );
}
