import { Anchor, Select, Text } from '@mantine/core';
import { useState } from 'react';
import { useAll } from '../api/paging.js';
import { useKinds } from '../settings/connections/kinds.js';
import { sentence } from '../ui/format.js';
import { neededConnections } from './connections.js';
import type { Example } from './examples.js';

const ONE_OF = new Intl.ListFormat('en', { type: 'disjunction' });

/** What the example needs, and what is chosen for each. Where only one connection fits, it starts as chosen. */
export function useConnectionChoices({ parts, connections: help }: Example) {
  const catalogue = useAll('listNodes').data;
  const existing = useAll('listConnections').data;
  const [picked, setPicked] = useState<Record<string, string | null>>({});
  const needed = neededConnections(
    parts.map(({ file }) => file),
    catalogue ?? [],
  );
  const choices = [...needed].map(([name, types]) => {
    const fitting = (existing ?? []).filter(({ type }) => types.includes(type));
    const only = fitting.length === 1 ? fitting[0] : undefined;
    const chosen = Object.hasOwn(picked, name) ? fitting.find(({ id }) => id === picked[name]) : only;
    const choose = (id: string | null) => setPicked({ ...picked, [name]: id });
    return { name, help: help?.[name], types, fitting, chosen, choose };
  });
  return { choices, loading: needed.size > 0 && !(catalogue && existing) };
}

export function ConnectionChoices({ choices }: Pick<ReturnType<typeof useConnectionChoices>, 'choices'>) {
  const kinds = useKinds();
  const titleOf = (type: string) => kinds.find((kind) => kind.type === type)?.title ?? type;
  return (
    <>
      {choices.map(({ name, help, types, fitting, chosen, choose }) => (
        <Select
          key={name}
          label={`${sentence(name.replaceAll('-', ' '))} connection`}
          description={help}
          placeholder={
            fitting.length > 0 ? 'Choose one' : `No ${ONE_OF.format(types.map(titleOf))} connection yet`
          }
          data={fitting.map(({ id, name, type }) => ({ value: id, label: `${name} (${titleOf(type)})` }))}
          value={chosen?.id ?? null}
          onChange={choose}
          allowDeselect={false}
          clearable
        />
      ))}
      {choices.some(({ chosen }) => !chosen) && (
        <Text size="sm" c="dimmed">
          Connections are made in{' '}
          <Anchor href="/settings/connections" target="_blank" inherit>
            Settings
          </Anchor>
          , and appear here when you come back. Without one, the example is added as a draft.
        </Text>
      )}
    </>
  );
}
