import { Button, Menu } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { urlOf } from '../../../src/api/client.js';
import type { StoreRecord } from '../../../src/api/stores.js';

const FORMATS = [
  { format: 'csv', label: 'CSV' },
  { format: 'xlsx', label: 'Excel' },
  { format: 'jsonl', label: 'JSON Lines' },
] as const;

export function ExportMenu({ store: { slug }, entryKey: key }: { store: StoreRecord; entryKey?: string }) {
  const links = (title: string, rows?: true) => (
    <>
      <Menu.Label>{title}</Menu.Label>
      {FORMATS.map(({ format, label }) => (
        <Menu.Item
          key={format}
          component="a"
          href={urlOf('exportEntries', { params: { slug }, query: { format, key, rows } })}
          download
          aria-label={`${title} as ${label}`}
        >
          {label}
        </Menu.Item>
      ))}
    </>
  );
  return (
    <Menu position="bottom-end" width={220}>
      <Menu.Target>
        <Button variant="default" leftSection={<IconDownload size={16} />}>
          Export
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {links(key ? "This key's entries" : 'All entries')}
        {!key && links("Each key's newest entry", true)}
      </Menu.Dropdown>
    </Menu>
  );
}
