import { Alert, Button, Card, Loader } from '@mantine/core';
import { IconDownload, IconFileUnknown } from '@tabler/icons-react';
import { Link, useParams } from 'react-router';
import { urlOf } from '../../../src/api/client.js';
import type { DocumentListing } from '../../../src/api/documents.js';
import type { RunRecord } from '../../../src/api/runs.js';
import { useLiveRun } from '../api/live-run.js';
import { useApi } from '../api/queries.js';
import { RunNotices } from '../run/RunFacts.js';
import { RelatedRuns } from '../runs/RelatedRuns.js';
import { useCan } from '../shell/session.js';
import { Empty } from '../ui/Empty.js';
import { formatBytes, plural } from '../ui/format.js';
import { Page } from '../ui/Page.js';
import { QueryState } from '../ui/QueryState.js';
import { StatusBadge } from '../ui/StatusBadge.js';
import { Time } from '../ui/Time.js';
import { PageViewer } from '../viewer/PageViewer.js';
import { FieldsOnPage } from './FieldsOnPage.js';
import { RunAgain } from './RunAgain.js';
import { useExtraction } from './use-extraction.js';

const BACK = { to: '/documents', label: 'Documents' };
const HEIGHT = 'calc(var(--screen-height) - 128px)';

export default function DocumentScreen() {
  const { id = '' } = useParams();
  const query = useApi('getDocument', { params: { id } });
  if (query.data) return <Document key={id} document={query.data} />;
  return (
    <Page title="Document" back={BACK} wide>
      <QueryState query={query}>{() => null}</QueryState>
    </Page>
  );
}

function Document({ document }: { document: DocumentListing }) {
  const { id, name, type, size, pages, createdAt, latestRun } = document;
  const { data: run } = useLiveRun(latestRun?.id);
  const canRun = useCan('member');
  const status = (run ?? latestRun)?.status;

  const description = (
    <>
      {status && <StatusBadge status={status} />} {type.toUpperCase()} ·{' '}
      {pages !== null && `${plural(pages, 'page')} · `}
      {formatBytes(size)} · <Time value={createdAt} absolute />
    </>
  );
  const actions = (
    <>
      {document.duplicateOf && <Elsewhere to={`/documents/${document.duplicateOf}`} label="First copy" />}
      {document.partOf && <Elsewhere to={`/documents/${document.partOf}`} label="Whole file" />}
      {latestRun && <Elsewhere to={`/runs/${latestRun.id}`} label="Open the run" />}
      <Button
        component="a"
        href={urlOf('getDocumentFile', { params: { id } })}
        download
        variant="default"
        leftSection={<IconDownload size={16} />}
      >
        Download
      </Button>
      {canRun && <RunAgain documentId={id} />}
    </>
  );
  return (
    <Page title={name} back={BACK} description={description} actions={actions} wide>
      {run && <RunNotices run={run} />}
      <Preview document={document} run={run} />
      <RelatedRuns title="Runs" filter={{ documentId: id }} />
    </Page>
  );
}

function Elsewhere({ to, label }: { to: string; label: string }) {
  return (
    <Button component={Link} to={to} variant="default">
      {label}
    </Button>
  );
}

function Preview({ document, run }: { document: DocumentListing; run: RunRecord | undefined }) {
  const extraction = useExtraction(document.id, run);
  if (extraction) return <FieldsOnPage document={document} step={extraction} height={HEIGHT} />;
  if (document.pages === null) {
    return (
      <Empty icon={IconFileUnknown} color="gray" title="There is no preview">
        This file needs a password, is damaged, or is of a kind that Sheaf does not read. You can still
        download it.
      </Empty>
    );
  }
  return (
    <>
      {(run?.status === 'queued' || run?.status === 'running') && (
        <Alert role="status" py="xs" icon={<Loader size={16} />}>
          Working on the document. A scan takes a few seconds a page.
        </Alert>
      )}
      <Card p={0} h={HEIGHT}>
        <PageViewer documentId={document.id} pageCount={document.pages} highlights={[]} />
      </Card>
    </>
  );
}
