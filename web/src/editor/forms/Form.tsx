import type { ComponentType, ReactNode } from 'react';
import { optionsOf, type Schema } from '../model/schema.js';
import { useEditor } from '../state/context.js';
import { ExtraFieldsField, SchemaField } from './ExtractionFields.js';
import { ControlContext } from './Field.js';
import classes from './Form.module.css';
import { type FieldProps, FormContext, useFormFor } from './form-context.js';
import { ListField } from './ListField.js';
import { GroupField } from './ObjectFields.js';
import { ChoiceField, NodeField, NumberField, SwitchField, TagsField, TextField } from './PlainFields.js';
import { RecordField } from './RecordField.js';
import { ResourceField } from './ResourceField.js';
import { MissingFieldField, ValuePathField } from './StoreFields.js';
import { CodeField, DataField } from './TemplateFields.js';
import { UnionField } from './UnionField.js';
import { WindowField } from './WindowField.js';

type Control = ComponentType<FieldProps>;

/** Fields whose schema says less than their control knows. */
const BY_KEY = new Map<unknown, Control>([
  ['window', WindowField],
  ['valuePath', ValuePathField],
  ['missingField', MissingFieldField],
  ['extraFields', ExtraFieldsField],
]);

const BY_KIND: Record<string, Control> = {
  expression: CodeField,
  script: CodeField,
  schema: SchemaField,
  node: NodeField,
  store: ResourceField,
  connection: ResourceField,
  workflow: ResourceField,
};

const BY_TYPE: Record<string, Control> = {
  string: TextField,
  number: NumberField,
  integer: NumberField,
  boolean: SwitchField,
};

const isOneText = ({ type, anyOf }: Schema) => Array.isArray(type) || anyOf !== undefined;

function controlFor(schema: Schema): Control {
  const { field, type, items } = schema;
  if (field === 'template') return isOneText(schema) ? CodeField : DataField;
  if (field) return BY_KIND[field] ?? DataField;
  if (optionsOf(schema).length > 0) return UnionField;
  if (schema.enum) return ChoiceField;
  if (type === 'array') return items?.type === 'string' && !items.field ? TagsField : ListField;
  if (type === 'object') return schema.properties ? GroupField : RecordField;
  return BY_TYPE[String([type].flat()[0])] ?? DataField;
}

function AnyControl(props: FieldProps) {
  const Chosen = (props.path.length === 2 && BY_KEY.get(props.path[1])) || controlFor(props.schema);
  return <Chosen {...props} />;
}

/** Holds the fields of a node, or with no node, of the workflow. */
export function Form({ node, children }: { node?: string; children: ReactNode }) {
  const editor = useEditor();
  return (
    <FormContext value={useFormFor(node)}>
      <ControlContext value={AnyControl}>
        <fieldset
          className={classes.form}
          disabled={!editor.canEdit}
          onFocusCapture={() => editor.endStep()}
          onClickCapture={() => editor.endStep()}
        >
          {children}
        </fieldset>
      </ControlContext>
    </FormContext>
  );
}
