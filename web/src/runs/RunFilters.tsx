import { Button, Group, Popover, Select, TextInput } from '@mantine/core';
import { IconCalendar } from '@tabler/icons-react';
import { useSearchParams } from 'react-router';
import { useAll } from '../api/paging.js';
import { SearchInput } from '../ui/SearchInput.js';
import { useUrlState } from '../ui/url-state.js';
import { asStatus, STATUS_OPTIONS } from './run-facts.js';

const KINDS = [
  { value: 'false', label: 'Real runs' },
  { value: 'true', label: 'Dry runs' },
];

/** The days are the user's own, where the API would take a bare date as a day in UTC. */
function instant(day: string | null, time: string): string | undefined {
  return new Date(`${day}T${time}`).toJSON() ?? undefined;
}

export function useRunFilter() {
  const [address] = useSearchParams();
  return {
    search: address.get('search') ?? undefined,
    workflow: address.get('workflow') ?? undefined,
    status: asStatus(address.get('status') ?? undefined),
    dryRun: address.get('dryRun') ?? undefined,
    from: instant(address.get('from'), '00:00:00'),
    to: instant(address.get('to'), '23:59:59.999'),
  };
}

export function RunFilters() {
  const [address, setAddress] = useSearchParams();
  const [search, setSearch] = useUrlState('search');
  const [workflow, setWorkflow] = useUrlState('workflow');
  const [status = null, setStatus] = useUrlState('status');
  const [dryRun = null, setDryRun] = useUrlState('dryRun');
  const workflows = useAll('listWorkflows').data ?? [];
  const chosen = workflows.find(({ id, slug }) => workflow === id || workflow === slug);

  return (
    <Group gap="xs">
      <SearchInput label="Search runs" value={search} onChange={setSearch} />
      <Select
        aria-label="Workflow"
        placeholder="Any workflow"
        data={workflows.map(({ slug, name }) => ({ value: slug, label: name }))}
        value={chosen?.slug ?? null}
        onChange={setWorkflow}
        w={160}
        searchable
        clearable
      />
      <Select
        aria-label="Status"
        placeholder="Any status"
        data={STATUS_OPTIONS}
        value={status}
        onChange={setStatus}
        w={130}
        clearable
      />
      <Select
        aria-label="Kind"
        placeholder="Real or dry"
        data={KINDS}
        value={dryRun}
        onChange={setDryRun}
        w={130}
        clearable
      />
      <Popover shadow="md" trapFocus returnFocus>
        <Popover.Target>
          <Button variant="default" fw={400} leftSection={<IconCalendar size={16} />}>
            {periodText(address.get('from'), address.get('to'))}
          </Button>
        </Popover.Target>
        <Popover.Dropdown>
          <Group gap="xs">
            <Day name="from" label="From" />
            <Day name="to" label="To" />
          </Group>
        </Popover.Dropdown>
      </Popover>
      {address.size > 0 && (
        <Button variant="subtle" px="xs" onClick={() => setAddress({}, { replace: true })}>
          Clear
        </Button>
      )}
    </Group>
  );
}

function periodText(from: string | null, to: string | null): string {
  if (from && to) return `${from} to ${to}`;
  if (from) return `From ${from}`;
  return to ? `Until ${to}` : 'Any day';
}

function Day({ name, label }: { name: string; label: string }) {
  const [day = '', setDay] = useUrlState(name);
  return (
    <TextInput type="date" label={label} defaultValue={day} onChange={({ target }) => setDay(target.value)} />
  );
}
