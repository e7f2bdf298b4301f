import { Input } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './Form.module.css';
import { type FieldProps, useLabelling } from './form-context.js';

interface Props {
  field: FieldProps;
  /** Its parts show their own errors. */
  composite?: boolean;
  /** In place of the server's. False shows none. */
  error?: string | false | undefined;
  children: ReactNode;
}

/** A label, a description and an error around a control that is more than one input. */
export function Labelled({ field, composite, error, children }: Props) {
  const labelling = useLabelling(field, composite);
  return (
    <Input.Wrapper
      {...labelling}
      error={error ?? labelling.error}
      labelElement="div"
      role="group"
      aria-label={field.label}
    >
      <div className={classes.below} style={field.bare ? { margin: 0 } : undefined}>
        {children}
      </div>
    </Input.Wrapper>
  );
}
