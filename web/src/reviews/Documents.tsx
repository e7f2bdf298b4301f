import { ActionIcon, Box, Group, Tabs, Text } from '@mantine/core';
import { IconDownload, IconFileUnknown } from '@tabler/icons-react';
import { useState } from 'react';
import { urlOf } from '../../../src/api/client.js';
import type { ReviewRecord } from '../../../src/api/reviews.js';
import type { DocumentRecord } from '../../../src/api/runs.js';
import { Empty } from '../ui/Empty.js';
import { sentence } from '../ui/format.js';
import { PageViewer } from '../viewer/PageViewer.js';
import classes from './Review.module.css';
import { useDesk } from './use-desk.js';

export function documentsOf({ document, related }: ReviewRecord) {
  const others = related.map((member) => ({ label: sentence(member.role), document: member.document }));
  return document ? [{ label: 'Under review', document }, ...others] : others;
}

/** The document under review, and a tab for each that Correlate gathered with it. */
export function Documents() {
  const documents = documentsOf(useDesk().review);
  const [tab, setTab] = useState('0');
  const shown = documents[Number(tab)]?.document;
  const viewer = shown && <Viewer key={tab} document={shown} />;
  if (documents.length === 1) return <div className={classes.documents}>{viewer}</div>;
  return (
    <Tabs value={tab} onChange={(chosen) => setTab(chosen ?? '0')} className={classes.documents}>
      <Tabs.List aria-label="Documents" px={4}>
        {[...documents.entries()].map(([index, { label, document }]) => (
          <Tabs.Tab key={index} value={String(index)} title={document.name} px="sm">
            <Text size="xs" fw={600} ta="left">
              {label}
            </Text>
            <Text size="xs" c="dimmed" maw={130} truncate>
              {document.name}
            </Text>
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value={tab} flex={1} mih={0}>
        {viewer}
      </Tabs.Panel>
    </Tabs>
  );
}

function Viewer({ document }: { document: DocumentRecord }) {
  const { review, highlights, selected, filling, fill, goTo } = useDesk();
  const isOwn = document.id === review.document?.id;
  const download = (
    <ActionIcon
      component="a"
      href={urlOf('getDocumentFile', { params: { id: document.id } })}
      download
      variant="subtle"
      color="gray"
      aria-label="Download"
      title="Download"
    >
      <IconDownload size={16} />
    </ActionIcon>
  );
  if (document.pages === null) {
    return (
      <Box p="md">
        <Empty icon={IconFileUnknown} color="gray" title="There is no preview" action={download}>
          This file needs a password, is damaged, or is of a kind that Sheaf does not read.
        </Empty>
      </Box>
    );
  }
  return (
    <PageViewer
      documentId={document.id}
      pageCount={document.pages}
      pages={(isOwn && review.pages) || undefined}
      reading={(isOwn && review.reading) || undefined}
      highlights={isOwn ? highlights : []}
      selectedId={selected?.id}
      onSelect={goTo}
      onPick={filling && ((pick) => fill(filling, pick, isOwn))}
    >
      <Group gap={4} wrap="nowrap" justify="space-between">
        <Text size="xs" c="dimmed" truncate>
          {filling ? (
            <>
              Click or drag over words to fill <b>{filling.label}</b>
            </>
          ) : (
            isOwn && highlights.length > 0 && 'Click a box to go to its field'
          )}
        </Text>
        {download}
      </Group>
    </PageViewer>
  );
}
