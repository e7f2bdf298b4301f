import { Checkbox, NumberInput, PasswordInput, Select, TextInput } from '@mantine/core';
import type { Json } from '../../../../src/core/json.js';
import { sentence } from '../../ui/format.js';
import type { SettingSchema } from './kinds.js';

interface Props {
  schema: SettingSchema;
  value: Json | undefined;
  required: boolean;
  /** The server holds a secret for it, which stays unless another is typed. */
  stored: boolean;
  onChange: (value: Json) => void;
}

const SPELLINGS: Record<string, string> = {
  tls: 'TLS',
  starttls: 'STARTTLS',
  oauth: 'OAuth',
  'openai-compatible': 'OpenAI-compatible',
};

export function SettingField({ schema, value, required, stored, onChange }: Props) {
  const text = { label: schema.title, description: schema.description };
  const input = { ...text, required: required && !stored, value: String(value ?? '') };

  if (schema.type === 'boolean') {
    return (
      <Checkbox {...text} checked={value === true} onChange={({ target }) => onChange(target.checked)} />
    );
  }
  if (schema.enum) {
    const data = schema.enum.map((option) => ({
      value: option,
      label: SPELLINGS[option] ?? sentence(option),
    }));
    return (
      <Select {...input} value={input.value || null} data={data} allowDeselect={false} onChange={onChange} />
    );
  }
  if (schema.type === 'integer') {
    return (
      <NumberInput
        {...input}
        min={schema.minimum}
        max={schema.maximum}
        allowDecimal={false}
        hideControls
        onChange={onChange}
      />
    );
  }
  if (schema.secret) {
    const placeholder = stored ? 'Saved. Leave it empty to keep it.' : undefined;
    return (
      <PasswordInput
        {...input}
        placeholder={placeholder}
        autoComplete="new-password"
        onChange={({ target }) => onChange(target.value)}
      />
    );
  }
  return <TextInput {...input} autoComplete="off" onChange={({ target }) => onChange(target.value)} />;
}
