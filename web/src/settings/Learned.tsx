import { Anchor, Badge, Group, Stack, Title } from '@mantine/core';
import { IconSchool } from '@tabler/icons-react';
import { useState } from 'react';
import { Link } from 'react-router';
import type { SupplierRecord } from '../../../src/api/lessons.js';
import { api } from '../api/client.js';
import { useAll } from '../api/paging.js';
import { DataTable } from '../ui/DataTable.js';
import { Empty } from '../ui/Empty.js';
import { plural, sentence } from '../ui/format.js';
import { LoadMore } from '../ui/LoadMore.js';
import { QueryState } from '../ui/QueryState.js';
import { SearchInput } from '../ui/SearchInput.js';
import { Section } from '../ui/Section.js';
import { Time } from '../ui/Time.js';
import { useUrlState } from '../ui/url-state.js';
import { RemoveButton } from './RemoveButton.js';

const SUPPLIERS_AT_ONCE = 25;

const nameOf = ({ name }: SupplierRecord) => name ?? 'Unnamed supplier';

export function Learned() {
  const query = useAll('listSuppliers');
  const [search = '', setSearch] = useUrlState('search');
  const [shown, setShown] = useState(SUPPLIERS_AT_ONCE);
  const found = (query.data ?? []).filter((supplier) =>
    nameOf(supplier).toLowerCase().includes(search.trim().toLowerCase()),
  );
  const more = {
    hasNextPage: found.length > shown,
    isFetchingNextPage: false,
    fetchNextPage: () => setShown(shown + SUPPLIERS_AT_ONCE),
  };
  const empty = (
    <Empty icon={IconSchool} title="Nothing has been learned yet">
      Correct a field in a review and approve it. What Sheaf takes from that is listed here.
    </Empty>
  );
  return (
    <Section
      title="Learned from reviews"
      description="A corrected field is read the same way on that supplier's next document."
      actions={
        Boolean(query.data?.length) && (
          <SearchInput label="Search suppliers" value={search} onChange={setSearch} />
        )
      }
    >
      <QueryState query={query} empty={empty}>
        {() => (
          <Stack gap="lg" mt="xs">
            {found.length === 0 && <Empty icon={IconSchool} title="No supplier matches" />}
            {found.slice(0, shown).map((supplier) => (
              <Supplier key={supplier.id} supplier={supplier} />
            ))}
            <LoadMore query={more} />
          </Stack>
        )}
      </QueryState>
    </Section>
  );
}

function Supplier({ supplier }: { supplier: SupplierRecord }) {
  const { id, schema, lessons } = supplier;
  const name = nameOf(supplier);
  return (
    <Stack gap={6}>
      <Group gap="xs" wrap="nowrap" pr={13}>
        <Title order={3} lineClamp={1}>
          {name}
        </Title>
        <Badge color="gray" flex="none" mr="auto">
          {sentence(schema)}
        </Badge>
        <RemoveButton
          verb="Forget all"
          name={`about ${name}`}
          consequence={`${plural(lessons.length, 'lesson')} will be forgotten. Its next document is read like a new supplier's.`}
          remove={() => api.forgetSupplier({ params: { id } })}
        />
      </Group>
      <DataTable
        label={`Learned about ${name}`}
        rows={lessons}
        rowKey={(lesson) => lesson.id}
        columns={[
          { title: 'Field', width: 170, cell: ({ path }) => path },
          {
            title: 'Lesson',
            cell: ({ description }) => <span style={{ whiteSpace: 'normal' }}>{description}</span>,
          },
          { title: 'Taught by', width: 180, cell: ({ by }) => by },
          {
            title: 'In a review',
            width: 130,
            cell: ({ reviewId, at }) => (
              <Anchor component={Link} to={`/reviews/${reviewId}`} inherit>
                <Time value={at} />
              </Anchor>
            ),
          },
          {
            title: 'Actions',
            hideTitle: true,
            width: 96,
            align: 'right',
            cell: (lesson) => (
              <RemoveButton
                verb="Forget"
                name={lesson.path}
                consequence={`On the next document from ${name}, this field is read without the lesson.`}
                remove={() => api.forgetLesson({ params: { id, lessonId: lesson.id } })}
              />
            ),
          },
        ]}
      />
    </Stack>
  );
}
