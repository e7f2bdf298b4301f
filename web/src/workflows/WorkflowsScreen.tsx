import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconFileImport, IconSearch, IconSitemap, IconWand } from '@tabler/icons-react';
import { Link } from 'react-router';
import { useAll } from '../api/paging.js';
import { useCan } from '../shell/session.js';
import { DialogButton } from '../ui/DialogButton.js';
import { Empty } from '../ui/Empty.js';
import { Page } from '../ui/Page.js';
import { QueryState } from '../ui/QueryState.js';
import { SearchInput } from '../ui/SearchInput.js';
import { useUrlState } from '../ui/url-state.js';
import { DescribeDialog } from './DescribeDialog.js';
import { ImportDialog } from './ImportDialog.js';
import { NewWorkflow } from './NewWorkflow.js';
import { WorkflowTable } from './WorkflowTable.js';

export default function WorkflowsScreen() {
  const query = useAll('listWorkflows');
  const canEdit = useCan('member');
  const [search = '', setSearch] = useUrlState('search');
  const [importing, importDialog] = useDisclosure();
  const [describing, describeDialog] = useDisclosure();
  const found = (query.data ?? []).filter(({ name, description }) =>
    `${name} ${description ?? ''}`.toLowerCase().includes(search.trim().toLowerCase()),
  );

  const actions = canEdit && (
    <>
      <Button variant="default" leftSection={<IconFileImport size={16} />} onClick={importDialog.open}>
        Import
      </Button>
      <Button variant="default" leftSection={<IconWand size={16} />} onClick={describeDialog.open}>
        Describe
      </Button>
      <DialogButton label="New workflow">{(close) => <NewWorkflow onCancel={close} />}</DialogButton>
    </>
  );
  const empty = (
    <Empty
      icon={IconSitemap}
      title="No workflows yet"
      action={
        <Button component={Link} to="/gallery" variant="light">
          Browse the examples
        </Button>
      }
    >
      A workflow says what happens to each document that comes in: what is read, what is checked, and where
      the result goes.
    </Empty>
  );
  return (
    <Page title="Workflows" description="What happens to each document that comes in." actions={actions}>
      <QueryState query={query} empty={empty}>
        {() => (
          <>
            <SearchInput label="Search workflows" value={search} onChange={setSearch} />
            {found.length > 0 ? (
              <WorkflowTable workflows={found} />
            ) : (
              <Empty icon={IconSearch} title="No workflow matches" />
            )}
          </>
        )}
      </QueryState>
      <ImportDialog opened={importing} onClose={importDialog.close} />
      <DescribeDialog opened={describing} onClose={describeDialog.close} />
    </Page>
  );
}
