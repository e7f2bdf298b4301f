import type { ComponentType, ReactNode } from 'react';
import { optionsOf, type Schema } from '../model/schema.js';
import { useEditor } from '../state/context.js';
import { CodeField } from './CodeField.js';
import { DataField } from './DataField.js';
import { DocumentField } from './DocumentField.js';
import { ExtraFieldsField, SchemaField } from './ExtractionFields.js';
import { ControlContext } from './Field.js';
import classes from './Form.module.css';
import { type FieldProps, FormContext, useForm, useFormFor } from './form-context.js';
import { ListField } from './ListField.js';
import { GroupField } from './ObjectFields.js';
import { ChoiceField, NodeField, NumberField, SwitchField, TagsField, TextField } from './PlainFields.js';
import { RecordField } from './RecordField.js';
import { ResourceField } from './ResourceField.js';
import { MissingFieldField, ValuePathField } from './StoreFields.js';
import { CronField, DurationField, WaitFields } from './TimeFields.js';
import { placeOf, WORDING } from './tailoring.js';
import { UnionField } from './UnionField.js';
import { WindowField } from './WindowField.js';

type Control = ComponentType<FieldProps>;

/** Fields whose schema says less than their control knows. */
const BY_PLACE: Record<string, Control | undefined> = {
  'store.window': WindowField,
  'store.valuePath': ValuePathField,
  'getFromStore.missingField': MissingFieldField,
  'extract.extraFields': ExtraFieldsField,
  'schedule.cron': CronField,
  wait: WaitFields,
  'wait.timeoutSeconds': DurationField,
  'correlate.timeoutSeconds': DurationField,
  'review.timeoutSeconds': DurationField,
  'review.notify.remindAfterSeconds': DurationField,
};

const BY_KIND: Record<string, Control> = {
  expression: CodeField,
  script: CodeField,
  schema: SchemaField,
  node: NodeField,
  document: DocumentField,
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
  const { type } = useForm();
  const place = props.path[0] === 'config' ? placeOf(type, props.path) : '';
  const Chosen = BY_PLACE[place] ?? controlFor(props.schema);
  return <Chosen {...props} schema={{ ...props.schema, ...WORDING[place] }} />;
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
