import { Input, NativeSelect, SegmentedControl } from '@mantine/core';
import type { Json } from '../../../../src/core/json.js';
import { sentence } from '../../ui/format.js';
import { switchOption } from '../model/drafts.js';
import { discriminatorOf, optionFor, optionsOf, type Schema } from '../model/schema.js';
import { choiceLabel } from './choices.js';
import { Field } from './Field.js';
import { errorAt, type FieldProps, useForm } from './form-context.js';
import { Labelled } from './Labelled.js';
import { ObjectFields } from './ObjectFields.js';

const MOST_SEGMENTS = 4;

export function UnionField(field: FieldProps) {
  const options = optionsOf(field.schema);
  const key = discriminatorOf(options);
  return key ? (
    <Modes field={field} options={options} modeKey={key} />
  ) : (
    <Alternatives field={field} options={options} />
  );
}

function Modes({ field, options, modeKey }: { field: FieldProps; options: Schema[]; modeKey: string }) {
  const chosen = optionFor(options, field.value);
  const label = sentence(modeKey);
  const picker = {
    'aria-label': label,
    size: 'xs',
    mt: 5,
    value: String(chosen ? options.indexOf(chosen) : ''),
    data: options.map(({ properties }, index) => {
      const mode = properties?.[modeKey];
      return { value: String(index), label: mode?.title ?? choiceLabel(mode?.const ?? '') };
    }),
  };
  const choose = (index: string) => field.onChange(switchOption(options[Number(index)] ?? {}, field.value));
  return (
    <>
      <Input.Wrapper
        size="xs"
        label={label}
        data-modes
        labelElement="div"
        description={chosen?.properties?.[modeKey]?.description}
        error={errorAt(useForm(), [...field.path, modeKey], label)}
        inputWrapperOrder={['label', 'input', 'description', 'error']}
      >
        {options.length > MOST_SEGMENTS && chosen ? (
          <NativeSelect {...picker} mb={5} onChange={({ target }) => choose(target.value)} />
        ) : (
          <SegmentedControl {...picker} mb={5} fullWidth onChange={choose} />
        )}
      </Input.Wrapper>
      {chosen && <ObjectFields key={picker.value} {...field} schema={chosen} />}
    </>
  );
}

function labelOf(option: Schema): string {
  if (option.const !== undefined) return choiceLabel(option.const);
  if (option.type === 'array') return 'Several';
  if (!option.properties)
    return [option.type].flat().includes('string') || option.field ? 'Text' : sentence(String(option.type));
  const keys = option.required ?? Object.keys(option.properties);
  return sentence(keys.map((key) => option.properties?.[key]?.title ?? key).join(' and '));
}

/** One list holds the plain choices and the forms that need more filled in. */
function Alternatives({ field, options }: { field: FieldProps; options: Schema[] }) {
  const { value = field.schema.default, onChange, label, required } = field;
  const choices = options.flatMap(
    (option) => option.enum?.map((each: Json): Schema => ({ const: each })) ?? [option],
  );
  const chosen = optionFor(choices, value);
  const choose = (index: string) => {
    const option = index === '' ? undefined : choices[Number(index)];
    onChange(option && switchOption(option, value));
  };
  const hasMore = chosen !== undefined && chosen.const === undefined;
  const blank =
    !chosen || (!required && field.schema.default === undefined)
      ? [{ value: '', label: required ? 'Choose one' : 'Default' }]
      : [];
  return (
    <Labelled field={field} error={hasMore ? false : undefined}>
      <NativeSelect
        size="xs"
        aria-label={`Kind of ${label.toLowerCase()}`}
        data={[
          ...blank,
          ...choices.map((option, index) => ({ value: String(index), label: labelOf(option) })),
        ]}
        value={chosen ? String(choices.indexOf(chosen)) : ''}
        onChange={({ target }) => choose(target.value)}
      />
      {hasMore && (
        <Field
          {...field}
          schema={{ ...chosen, itemName: field.schema.itemName }}
          value={value}
          onChange={(next) => onChange(next ?? (chosen.type === 'array' ? undefined : ''))}
          bare
        />
      )}
    </Labelled>
  );
}
