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
  /** A small control at the end of the label's line. */
  corner?: ReactNode;
  children: ReactNode;
}

/** A label, a description and an error around a control that is more than one input. */
export function Labelled({ field, composite, error, corner, children }: Props) {
  const labelling = useLabelling(field, composite);
  return (
    <Input.Wrapper
      {...labelling}
      error={error ?? labelling.error}
      labelElement="div"
      role="group"
      aria-label={field.label}
      className={corner && !field.bare ? classes.cornered : undefined}
    >
      {corner}
      <div className={classes.below} style={field.bare ? { margin: 0 } : undefined}>
        {children}
      </div>
    </Input.Wrapper>
  );
}
