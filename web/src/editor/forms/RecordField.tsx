import { IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { isObject, type Json, type JsonObject } from '../../../../src/core/json.js';
import { blankOf } from '../model/drafts.js';
import { childSchema } from '../model/schema.js';
import { AddButton, IconButton } from './buttons.js';
import { Field } from './Field.js';
import classes from './Form.module.css';
import type { FieldProps } from './form-context.js';
import { Labelled } from './Labelled.js';
import { NameInput } from './NameInput.js';
import { freeKey, isNested, keyFault, renameKey, withKey } from './records.js';

interface RowsProps {
  value: JsonObject;
  onChange: (value: JsonObject) => void;
  blank: Json;
  /** Names that can be added with one click. */
  suggested?: string[];
  /** Stands after the button that adds a field. */
  more?: ReactNode;
  cell: (name: string, value: Json, onChange: (value: Json | undefined) => void) => ReactNode;
}

/** An object whose keys the user names. */
export function Rows({ value, onChange, blank, suggested = [], more, cell }: RowsProps) {
  const [added, setAdded] = useState<string>();
  const add = (name: string) => onChange(withKey(value, name, blank));
  return (
    <>
      {Object.entries(value).map(([name, child], index) => (
        // By place, so that a row keeps the focus while its name changes.
        <div key={index} className={classes.row}>
          <NameInput
            size="xs"
            aria-label="Field name"
            value={name}
            autoFocus={name === added}
            onFocus={({ target }) => name === added && target.select()}
            faultOf={(next) => keyFault(value, next)}
            onCommit={(next) => onChange(renameKey(value, name, next))}
          />
          <div className={isNested(child) ? classes.nested : undefined}>
            {cell(name, child, (next) => onChange(withKey(value, name, next === undefined ? blank : next)))}
          </div>
          <IconButton
            label={`Remove ${name}`}
            icon={IconTrash}
            size="sm"
            mt={4}
            onClick={() => onChange(withKey(value, name, undefined))}
          />
        </div>
      ))}
      <div>
        {suggested
          .filter((name) => !Object.hasOwn(value, name))
          .map((name) => (
            <AddButton key={name} onClick={() => add(name)}>
              {name}
            </AddButton>
          ))}
        <AddButton
          onClick={() => {
            setAdded(freeKey(value));
            add(freeKey(value));
          }}
        >
          Add field
        </AddButton>
        {more}
      </div>
    </>
  );
}

export function RecordField(field: FieldProps) {
  const schema = childSchema(field.schema, '') ?? {};
  return (
    <Labelled field={field} composite>
      <Rows
        value={isObject(field.value) ? field.value : {}}
        onChange={field.onChange}
        blank={blankOf(schema)}
        cell={(name, value, onChange) => (
          <Field {...{ schema, value, onChange }} path={[...field.path, name]} label={name} bare />
        )}
      />
    </Labelled>
  );
}
