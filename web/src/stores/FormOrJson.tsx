import { Alert, Button, Group, Input, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { JsonObject } from '../../../src/core/json.js';
import { messageOf } from '../api/errors.js';
import { JsonEditor } from '../ui/JsonEditor.js';
import { parseObject } from '../ui/json-text.js';

/** Lets an object that has a form be edited as JSON too. `text` is undefined while the form shows. */
export function useJsonMode(
  readForm: () => JsonObject,
  fillForm: (value: JsonObject) => void,
  start?: string,
) {
  const [text, setText] = useState(start);
  const [error, setError] = useState<string>();
  const read = () => (text === undefined ? readForm() : parseObject(text));
  function toggle() {
    try {
      const value = read();
      if (text !== undefined) fillForm(value);
      setText(text === undefined ? JSON.stringify(value, null, 2) : undefined);
      setError(undefined);
    } catch (fault) {
      setError(messageOf(fault));
    }
  }
  return { text, setText, error, read, toggle };
}

interface Props {
  mode: ReturnType<typeof useJsonMode>;
  title: string;
  jsonLabel: string;
  description?: string;
  children: ReactNode;
}

export function FormOrJson({
  mode: { text, setText, error, toggle },
  title,
  jsonLabel,
  description,
  children,
}: Props) {
  return (
    <Stack gap={6}>
      <Group justify="space-between" align="start" wrap="nowrap">
        <Input.Wrapper label={title} labelElement="div" description={description} />
        <Button variant="subtle" size="compact-xs" flex="none" onClick={toggle}>
          {text === undefined ? 'Edit as JSON' : 'Edit as a form'}
        </Button>
      </Group>
      {error && (
        <Alert color="red" py="xs">
          {error}
        </Alert>
      )}
      {text === undefined ? children : <JsonEditor label={jsonLabel} value={text} onChange={setText} />}
    </Stack>
  );
}
