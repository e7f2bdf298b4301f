import { FileButton, Group, Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconUpload } from '@tabler/icons-react';
import { useEffect, useRef, useState } from 'react';
import { problemOf } from '../../api/errors.js';
import { useAction, useApi } from '../../api/queries.js';
import { notifyDone } from '../../ui/notify.js';
import { upload } from '../state/upload.js';
import { IconButton } from './buttons.js';
import type { FieldProps } from './form-context.js';
import { Labelled } from './Labelled.js';

/** One of the workspace's documents, found by its name or uploaded here. */
export function DocumentField(field: FieldProps) {
  const { value, onChange, label } = field;
  const id = String(value ?? '');
  const chosen = useApi('getDocument', { params: { id } }, { enabled: id !== '' });
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed === chosen.data?.name ? '' : typed.trim(), 250);
  const found = useApi('listDocuments', { query: { search: search || undefined } }, { keepPrevious: true });
  const isOpen = useIsOpen();
  const uploading = useAction(upload, {
    refresh: ['listDocuments'],
    onSuccess: (_, { name }) =>
      isOpen.current || notifyDone(`${name} is uploaded, but its field was closed. Choose it there by name.`),
  });
  // Not on the upload's success: once this form has closed, its onChange would put back the values of that time.
  useEffect(() => {
    if (uploading.data) onChange(uploading.data);
  }, [uploading.data]);
  const choices = [chosen.data ?? [], found.data?.items.filter((each) => each.id !== id) ?? []].flat();
  const isGone = problemOf(chosen.error)?.status === 404;
  return (
    <Labelled
      field={field}
      error={isGone ? 'This document is not in the workspace. Choose another.' : undefined}
    >
      <Group gap={4} wrap="nowrap">
        <Select
          size="xs"
          flex={1}
          aria-label={label}
          placeholder="Search documents"
          nothingFoundMessage="No document has this name."
          searchable
          allowDeselect={false}
          onSearchChange={setTyped}
          data={choices.map((each) => ({ value: each.id, label: each.name }))}
          value={chosen.data?.id ?? null}
          onChange={(next) => onChange(next ?? undefined)}
        />
        <FileButton onChange={(file) => file && uploading.mutate(file)}>
          {({ onClick }) => (
            <IconButton
              label="Upload a document"
              icon={IconUpload}
              loading={uploading.isPending}
              onClick={onClick}
            />
          )}
        </FileButton>
      </Group>
    </Labelled>
  );
}

function useIsOpen() {
  const isOpen = useRef(false);
  useEffect(() => {
    isOpen.current = true;
    return () => {
      isOpen.current = false;
    };
  }, []);
  return isOpen;
}
