import { Alert, Button, Modal, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconFileImport } from '@tabler/icons-react';
import { useState } from 'react';
import type { StoreRecord } from '../../../src/api/stores.js';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { formOf } from '../api/upload.js';
import { FileDrop } from '../ui/FileDrop.js';
import { Form } from '../ui/Form.js';
import { formatBytes, plural } from '../ui/format.js';
import { notifyDone } from '../ui/notify.js';

const MODES = [
  { value: 'append', label: 'Add an entry to its history' },
  { value: 'merge', label: "Update its newest entry with the file's columns" },
  { value: 'replace', label: 'Replace its newest entry' },
  { value: 'insert', label: 'Leave it as it is' },
] as const;

const LOCALES = [
  { value: '', label: 'Tell from the file' },
  { value: 'en-US', label: '1,234.56 and 12/31/2026' },
  { value: 'en-GB', label: '1,234.56 and 31/12/2026' },
  { value: 'de-DE', label: '1.234,56 and 31.12.2026' },
];

export function ImportButton({ store }: { store: StoreRecord }) {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" leftSection={<IconFileImport size={16} />} onClick={open}>
        Import
      </Button>
      <Modal opened={opened} onClose={close} title="Import entries" size={620} closeOnClickOutside={false}>
        <ImportForm store={store} onClose={close} />
      </Modal>
    </>
  );
}

/** The file is tried first, so that the user sees what would happen before anything is written. */
function ImportForm({ store: { slug }, onClose }: { store: StoreRecord; onClose: () => void }) {
  const [file, setFile] = useState<File>();
  const send = useAction(
    ({ file, field, dryRun }: { file: File; field: (name: string) => string; dryRun: boolean }) => {
      const optional = (name: string) => field(name).trim() || undefined;
      const mode = MODES.find(({ value }) => value === field('mode'))?.value;
      const query = {
        mode,
        keyColumn: optional('keyColumn'),
        locale: optional('locale'),
        sheet: optional('sheet'),
      };
      return api.importEntries({ params: { slug }, query: { ...query, dryRun }, form: formOf(file) });
    },
    {
      quiet: true,
      onSuccess({ imported }, { dryRun }) {
        if (dryRun) return;
        notifyDone(`Imported ${plural(imported, 'line')}.`);
        onClose();
      },
    },
  );
  const tried = send.data;

  return (
    <Form
      submit={tried ? `Import ${plural(tried.imported, 'line')}` : 'Check the file'}
      action={send}
      disabled={!file}
      onSubmit={(field) => file && send.mutate({ file, field, dryRun: !tried })}
      onCancel={onClose}
    >
      <FileDrop
        title={file?.name ?? 'Drop a file of entries'}
        hint={
          file
            ? `${formatBytes(file.size)}. Drop another to replace it.`
            : 'CSV, Excel or JSON Lines, with a column for each field.'
        }
        onFiles={([chosen]) => {
          setFile(chosen);
          send.reset();
        }}
      />
      <SimpleGrid component="fieldset" cols={2} m={0} p={0} bd={0} onChange={send.reset}>
        <TextInput label="Column that holds the key" name="keyColumn" placeholder="key" />
        <NativeSelect label="If a key exists" name="mode" data={MODES} />
        <NativeSelect label="Numbers and dates" name="locale" data={LOCALES} />
        {/\.xlsx$/i.test(file?.name ?? '') && <TextInput label="Sheet" name="sheet" placeholder="Optional" />}
      </SimpleGrid>
      {tried && (
        <Alert color="green" py="xs">
          The file fits the store. {plural(tried.imported, 'line')} will be imported
          {tried.skipped > 0 && `, and ${plural(tried.skipped, 'line')} skipped as existing or expired`}.
        </Alert>
      )}
    </Form>
  );
}
