import { Button, Group } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { urlOf } from '../../../src/api/client.js';
import { hasEnded, type RunRecord } from '../../../src/api/runs.js';
import { usePaged } from '../api/paging.js';
import { RelatedRuns } from '../runs/RelatedRuns.js';
import { formatBytes } from '../ui/format.js';
import { JsonView } from '../ui/JsonView.js';
import { LoadMore } from '../ui/LoadMore.js';
import { Section } from '../ui/Section.js';

export function RunResults({ run }: { run: RunRecord }) {
  const { id } = run;
  const downloads = usePaged('listDownloads', { params: { id } });
  return (
    <>
      {Boolean(downloads.data?.length) && (
        <Section title="Downloads">
          <Group gap="xs">
            {downloads.data?.map(({ id: downloadId, fileName, size }) => (
              <Button
                key={downloadId}
                component="a"
                href={urlOf('getDownload', { params: { id, downloadId } })}
                download
                variant="default"
                leftSection={<IconDownload size={16} />}
              >
                {fileName} ({formatBytes(size)})
              </Button>
            ))}
          </Group>
          <LoadMore query={downloads} />
        </Section>
      )}
      {run.status === 'completed' && (
        <Section title="Output of the run">
          <JsonView value={run.output} depth={3} maxHeight={420} />
        </Section>
      )}
      <RelatedRuns title="Child runs" filter={{ parentId: id }} growing={!hasEnded(run)} />
      <RelatedRuns title="Retries" filter={{ retryOf: id }} />
    </>
  );
}
