import { Button, Group, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { hasToken } from '../../../../src/expressions/template.js';
import { useApi } from '../../api/queries.js';
import { previewOf } from '../expressions/preview.js';
import { type FieldProps, useForm } from './form-context.js';
import { TextField } from './PlainFields.js';
import { useStore, useStoreProperties } from './use-resources.js';

function Suggesting({ field, heading, names }: { field: FieldProps; heading: string; names: string[] }) {
  return (
    <div>
      <TextField {...field} />
      {names.length > 0 && (
        <Group gap={4} mt={6}>
          <Text size="xs" c="dimmed">
            {heading}
          </Text>
          {names.map((name) => (
            <Button key={name} variant="light" size="compact-xs" onClick={() => field.onChange(name)}>
              {name}
            </Button>
          ))}
        </Group>
      )}
    </div>
  );
}

/** The path is read against stored entries, so upstream data is not offered. */
export function ValuePathField(field: FieldProps) {
  const { config, sample } = useForm();
  const store = useStore();
  const source = String(config.key ?? '');
  const given = hasToken(source) ? previewOf(source, 'template', sample)?.value : source;
  const [key] = useDebouncedValue(given ? String(given) : undefined, 300);
  const params = { slug: store?.id ?? '' };
  const exists = store?.slug !== undefined;
  const underKey = useApi('listValuePaths', { params, query: { key } }, { enabled: exists }).data?.items;
  const anywhere = useApi('listValuePaths', { params }, { enabled: exists && underKey?.length === 0 }).data
    ?.items;
  const paths = (underKey?.length ? underKey : anywhere) ?? [];
  return <Suggesting field={field} heading="In stored entries:" names={paths.map(({ path }) => path)} />;
}

export function MissingFieldField(field: FieldProps) {
  const names = useStoreProperties().flatMap(({ name, sensitive }) => (sensitive ? [] : [name]));
  return <Suggesting field={field} heading="The store's fields:" names={names} />;
}
