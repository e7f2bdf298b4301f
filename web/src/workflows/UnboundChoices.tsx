import { Select } from '@mantine/core';
import type { UnboundReference } from '../../../src/api/workflows.js';
import { useAll } from '../api/paging.js';
import { sentence } from '../ui/format.js';
import { type Choices, choiceKey } from './binding.js';

interface Props {
  unbound: UnboundReference[];
  choices: Choices;
  onChange: (choices: Choices) => void;
}

const LISTS = { store: 'listStores', connection: 'listConnections', workflow: 'listWorkflows' } as const;
const REASONS = { missing: 'Nothing here has that name.', ambiguous: 'Several here have that name.' };

export function UnboundChoices({ unbound, choices, onChange }: Props) {
  const distinct = new Map(unbound.map((reference) => [choiceKey(reference), reference]));
  return [...distinct].map(([key, reference]) => (
    <Choice
      key={key}
      reference={reference}
      nodes={unbound.filter((other) => choiceKey(other) === key).map(({ node }) => node)}
      value={choices[key] ?? null}
      onChange={(id) => onChange({ ...choices, [key]: id })}
    />
  ));
}

interface ChoiceProps {
  reference: UnboundReference;
  nodes: string[];
  value: string | null;
  onChange: (id: string | null) => void;
}

function Choice({ reference: { kind, name, reason }, nodes, value, onChange }: ChoiceProps) {
  const { data = [] } = useAll(LISTS[kind]);
  const options = data.map((item) => ({
    value: item.id,
    label: 'type' in item ? `${item.name} (${item.type})` : item.name,
  }));
  return (
    <Select
      label={`${sentence(kind)} "${name}"`}
      description={`${REASONS[reason]} Used by ${nodes.join(', ')}.`}
      placeholder={options.length > 0 ? `Choose a ${kind}` : `This workspace has no ${kind} yet`}
      data={options}
      value={value}
      onChange={onChange}
      searchable
    />
  );
}
