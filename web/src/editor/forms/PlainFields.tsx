import {
  Autocomplete,
  MultiSelect,
  NativeSelect,
  NumberInput,
  Switch,
  TagsInput,
  Textarea,
  TextInput,
} from '@mantine/core';
import { upstreamOf } from '../model/graph.js';
import { branchNames } from '../model/nodes.js';
import type { Schema } from '../model/schema.js';
import { useBehaviour } from '../state/context.js';
import { choiceLabel, choicesOf } from './choices.js';
import { type FieldProps, useForm, useLabelling } from './form-context.js';
import { NameInput } from './NameInput.js';
import { keyFault } from './records.js';
import { SUGGESTIONS } from './suggestions.js';
import { placeOf } from './tailoring.js';

function useInputProps(field: FieldProps) {
  return { ...useLabelling(field), 'aria-label': field.label };
}

function useSuggestions({ path }: FieldProps): string[] | undefined {
  const { type, config, sample } = useForm();
  return SUGGESTIONS[placeOf(type, path)]?.(config, sample);
}

export function TextField(field: FieldProps) {
  const { schema, value, onChange, path } = field;
  const props = {
    ...useInputProps(field),
    value: String(value ?? ''),
    placeholder: schema.default?.toString(),
  };
  const suggestions = useSuggestions(field);
  if (suggestions)
    return (
      <Autocomplete
        {...props}
        data={suggestions}
        limit={100}
        onChange={(text) => onChange(text || undefined)}
      />
    );
  const namesPort = path.at(-1) === 'name' && typeof path.at(-2) === 'number';
  if (namesPort) return <PortName {...field} />;
  const change = (event: { target: { value: string } }) => onChange(event.target.value || undefined);
  return schema.multiline ? (
    <Textarea {...props} autosize minRows={3} onChange={change} />
  ) : (
    <TextInput {...props} onChange={change} />
  );
}

/** Lines follow a port's name, so with a name that is taken they would join another port's. */
function PortName(field: FieldProps) {
  const taken = Object.fromEntries(branchNames(useForm().config).map((name) => [name, true]));
  return (
    <NameInput
      {...useInputProps(field)}
      value={String(field.value ?? '')}
      faultOf={(name) => keyFault(taken, name)}
      onCommit={field.onChange}
    />
  );
}

function boundsOf({ minimum, exclusiveMinimum, maximum }: Schema): string {
  const least = minimum ?? exclusiveMinimum;
  if (least === undefined) return '';
  const from = `${minimum === undefined ? 'Above ' : ''}${least.toLocaleString('en')}`;
  const unbounded = maximum === undefined || maximum === Number.MAX_SAFE_INTEGER;
  if (unbounded) return minimum === undefined ? from : `${from} or more`;
  return `${from}${minimum === undefined ? ', up' : ''} to ${maximum.toLocaleString('en')}`;
}

/** A number out of bounds is kept and shown as an error. To change it silently would hide the mistake. */
export function NumberField(field: FieldProps) {
  const { schema, value, onChange } = field;
  return (
    <NumberInput
      {...useInputProps(field)}
      value={typeof value === 'number' ? value : ''}
      placeholder={schema.default === undefined ? boundsOf(schema) : `${schema.default} by default`}
      allowDecimal={schema.type !== 'integer'}
      hideControls
      onValueChange={({ floatValue }, { source }) => source === 'event' && onChange(floatValue)}
    />
  );
}

export function SwitchField(field: FieldProps) {
  const { schema, value, onChange, label } = field;
  const { description, error } = useLabelling(field);
  const usual = schema.default ?? false;
  return (
    <Switch
      size="xs"
      {...{ label, description, error }}
      aria-label={label}
      checked={(value ?? usual) === true}
      onChange={({ target }) => onChange(target.checked === usual ? undefined : target.checked)}
    />
  );
}

export function ChoiceField(field: FieldProps) {
  const { schema, value = schema.default, onChange, required } = field;
  const values = schema.enum ?? [];
  const mayBeBlank = value === undefined || (!required && schema.default === undefined);
  return (
    <NativeSelect
      {...useInputProps(field)}
      data={[
        ...(mayBeBlank ? [{ value: '', label: required ? 'Choose one' : 'Default' }] : []),
        ...choicesOf(values, value),
      ]}
      value={String(value ?? '')}
      onChange={({ target }) => onChange(values.find((each) => String(each) === target.value))}
    />
  );
}

export function TagsField(field: FieldProps) {
  const { schema, value, onChange } = field;
  const props = {
    ...useInputProps(field),
    value: Array.isArray(value) ? value.map(String) : [],
    onChange: (list: string[]) => onChange(list.length > 0 ? list : undefined),
  };
  const suggestions = useSuggestions(field);
  const choices = schema.items?.enum;
  if (choices) return <MultiSelect {...props} data={choicesOf(choices, undefined, choiceLabel)} />;
  return <TagsInput {...props} data={suggestions} splitChars={[]} placeholder="Type one, then Enter" />;
}

export function NodeField(field: FieldProps) {
  const upstream = upstreamOf(useBehaviour(), useForm().node ?? '');
  return (
    <NativeSelect
      {...useInputProps(field)}
      data={[
        { value: '', label: 'Choose an earlier node' },
        ...choicesOf(upstream, field.value || undefined, String),
      ]}
      value={String(field.value ?? '')}
      onChange={({ target }) => field.onChange(target.value || undefined)}
    />
  );
}
