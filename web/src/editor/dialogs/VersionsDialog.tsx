import { Badge, Button, Drawer, Group, NativeSelect, NavLink, Stack } from '@mantine/core';
import { lazy, Suspense, useState } from 'react';
import { usePaged } from '../../api/paging.js';
import { useAction, useApi } from '../../api/queries.js';
import { LoadMore } from '../../ui/LoadMore.js';
import { Loading, QueryState } from '../../ui/QueryState.js';
import { Time } from '../../ui/Time.js';
import { useEditor } from '../state/context.js';
import { restore } from '../state/saving.js';

const VersionDiff = lazy(() => import('./VersionDiff.js'));

export function VersionsDialog({ onClose }: { onClose: () => void }) {
  const editor = useEditor();
  const { id = '', latestVersion = 1 } = editor.state.workflow ?? {};
  const params = { slug: id };
  const versions = usePaged('listVersions', { params });
  const [chosen, setChosen] = useState(latestVersion);
  const [against, setAgainst] = useState('previous');
  const shown = useApi('getWorkflow', { params, query: { version: chosen } });
  const previous = useApi('getWorkflow', { params, query: { version: chosen - 1 } }, { enabled: chosen > 1 });
  const restoring = useAction(() => restore(editor, id, chosen), { done: `Version ${chosen} is restored.` });
  const before = against === 'previous' ? previous.data?.file : editor.file;
  return (
    <Drawer opened onClose={onClose} title="Versions" position="right" size={860}>
      <Group align="start" wrap="nowrap">
        <Stack gap={2} w={220} flex="none">
          {versions.data?.map(({ version, active, createdAt, createdBy }) => (
            <NavLink
              key={version}
              component="button"
              active={version === chosen}
              onClick={() => setChosen(version)}
              label={`Version ${version}`}
              description={
                <>
                  <Time value={createdAt} />
                  {createdBy && `, ${createdBy}`}
                </>
              }
              rightSection={active && <Badge color="green">Active</Badge>}
            />
          ))}
          <LoadMore query={versions} />
        </Stack>
        <Stack flex={1} miw={0} gap="xs">
          <Group justify="space-between">
            <NativeSelect
              size="xs"
              aria-label="Compare with"
              data={[
                { value: 'previous', label: 'What this version changed' },
                { value: 'canvas', label: 'What restoring it would change' },
              ]}
              value={against}
              onChange={({ target }) => setAgainst(target.value)}
            />
            {editor.canEdit && (
              <Button size="xs" loading={restoring.isPending} onClick={() => restoring.mutate()}>
                Restore version {chosen}
              </Button>
            )}
          </Group>
          <QueryState query={chosen > 1 && !before ? previous : shown}>
            {({ file }) => (
              <Suspense fallback={<Loading />}>
                <VersionDiff before={before} after={file} />
              </Suspense>
            )}
          </QueryState>
        </Stack>
      </Group>
    </Drawer>
  );
}
