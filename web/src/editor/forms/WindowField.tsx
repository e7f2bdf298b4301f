import { SegmentedControl } from '@mantine/core';
import { isObject, type Json } from '../../../../src/core/json.js';
import classes from './Form.module.css';
import type { FieldProps } from './form-context.js';
import { Labelled } from './Labelled.js';
import { ObjectFields } from './ObjectFields.js';

const RELATIVE = ['amount', 'unit'];
const STARTS: Record<string, Json | undefined> = {
  'All time': undefined,
  Relative: { amount: 30, unit: 'days' },
  Range: {},
};

export function WindowField(field: FieldProps) {
  const { value, onChange, label } = field;
  const relative = isObject(value) && RELATIVE.some((key) => key in value);
  const kind = relative ? 'Relative' : 'Range';
  return (
    <Labelled field={field} composite>
      <SegmentedControl
        size="xs"
        aria-label={label}
        data={Object.keys(STARTS)}
        value={value === undefined ? 'All time' : kind}
        onChange={(next) => onChange(STARTS[next])}
      />
      {value !== undefined && (
        <div className={classes.card}>
          <ObjectFields {...field} only={relative ? RELATIVE : ['from', 'to']} />
        </div>
      )}
    </Labelled>
  );
}
