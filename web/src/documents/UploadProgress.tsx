import { Button, Group, Progress, Stack, Text } from '@mantine/core';
import { formatCount, plural } from '../ui/format.js';
import { clearUploads, retryUpload, type Upload } from './uploads.js';

export function UploadProgress({ uploads }: { uploads: Upload[] }) {
  const sent = uploads.filter(({ state }) => state === 'sent').length;
  const failed = uploads.filter(({ state }) => state === 'failed');
  const current = uploads.find(({ state }) => state === 'sending');
  const share = uploads.reduce((sum, upload) => sum + upload.share, 0) / uploads.length;
  const finalColor = failed.length > 0 ? 'yellow' : 'green';

  return (
    <Stack gap={6}>
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" role="status" truncate>
          {formatCount(sent)} of {plural(uploads.length, 'file')} added
          {current && `. Sending ${current.file.name}`}
        </Text>
        <Button variant="subtle" size="compact-sm" flex="none" onClick={clearUploads}>
          {current ? 'Stop' : 'Dismiss'}
        </Button>
      </Group>
      <Progress
        value={share * 100}
        aria-label="Upload progress"
        color={current ? undefined : finalColor}
        size="sm"
      />
      {failed.map(({ id, file, error }) => (
        <Group key={id} justify="space-between" wrap="nowrap">
          <Text size="sm" c="red" role="alert">
            {file.name}: {error}
          </Text>
          <Button variant="subtle" size="compact-sm" flex="none" onClick={() => retryUpload(id)}>
            Try again
          </Button>
        </Group>
      ))}
    </Stack>
  );
}
