import { CodeInput } from '../expressions/CodeInput.js';
import { LastValue } from '../expressions/LastValue.js';
import { type FieldProps, useLabelling } from './form-context.js';
import { Labelled } from './Labelled.js';
import { typedValue } from './records.js';

/** One text: a template, an expression or a script. */
export function CodeField(field: FieldProps) {
  const { schema, value, onChange, label, required } = field;
  const language = schema.field === 'expression' || schema.field === 'script' ? schema.field : 'template';
  const takesNumber = schema.anyOf !== undefined;
  const change = (text: string) => {
    // A required key stays, since it may be what tells this kind of rule from another.
    if (text === '') onChange(required && language === 'expression' ? '' : undefined);
    else onChange(takesNumber ? typedValue(text) : text);
  };
  return (
    <Labelled field={field}>
      <div>
        <CodeInput
          label={label}
          language={language}
          value={String(value ?? '')}
          onChange={change}
          multiline={schema.multiline || language === 'script'}
          placeholder={schema.default?.toString() ?? schema.placeholder}
          invalid={useLabelling(field).error !== undefined}
        />
        {language !== 'script' && <LastValue source={value} kind={language} />}
      </div>
    </Labelled>
  );
}
