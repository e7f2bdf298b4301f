import { Card, Flex, Select, Stack } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { useAll } from '../api/paging.js';
import { useSession } from '../shell/session.js';
import { FileDrop } from '../ui/FileDrop.js';
import { useFileWorkflows } from './file-workflows.js';
import { UploadProgress } from './UploadProgress.js';
import { addUploads, useUploads } from './uploads.js';

/** No slug has a colon. */
const KEEP = { value: ':keep', label: 'No workflow, only keep them' };

export function Intake() {
  const { workspace } = useSession();
  const workflows = useFileWorkflows();
  const failed = useAll('listWorkflows').isError;
  const uploads = useUploads(workspace.id);
  const [remembered, remember] = useLocalStorage({
    key: `sheaf:upload-to:${workspace.id}`,
    defaultValue: '',
    getInitialValueInEffect: false,
  });
  const options = [...(workflows ?? []).map(({ slug, name }) => ({ value: slug, label: name })), KEEP];
  // A workflow may post to the books, so one among several is never chosen for the user.
  const obvious = workflows?.length === 1 && !remembered ? options[0] : undefined;
  const target = options.find(({ value }) => value === remembered) ?? obvious ?? KEEP;

  return (
    <Card>
      <Stack>
        <Flex gap="md" direction={{ base: 'column', sm: 'row' }} align={{ sm: 'center' }}>
          <Select
            label="Send new files to"
            data={options}
            value={workflows ? target.value : null}
            disabled={!workflows}
            onChange={(value) => value && remember(value)}
            allowDeselect={false}
            w={260}
          />
          <div style={{ flex: 1 }}>
            <FileDrop
              multiple
              title="Drop files here, or click to choose them"
              hint={
                target === KEEP
                  ? 'They are kept, and no run starts.'
                  : `Each starts a run of ${target.label}.`
              }
              loading={!workflows && !failed}
              disabled={!workflows}
              onFiles={(files) => addUploads(files, workspace.id, target === KEEP ? undefined : target.value)}
            />
          </div>
        </Flex>
        {uploads.length > 0 && <UploadProgress uploads={uploads} />}
      </Stack>
    </Card>
  );
}
