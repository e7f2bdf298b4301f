import { type ComponentType, createContext, useContext } from 'react';
import type { FieldProps } from './form-context.js';

/** Lists and groups hold fields of any kind. They get the choice of control from here, and need no import cycle. */
export const ControlContext = createContext<ComponentType<FieldProps>>(() => null);

export function Field(props: FieldProps) {
  const Control = useContext(ControlContext);
  return <Control {...props} />;
}
