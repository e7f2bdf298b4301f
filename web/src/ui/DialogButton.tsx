import { Button, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';

/** The content exists only while the dialog is open, so each opening starts afresh. */
export function DialogButton({
  label,
  size = 500,
  children,
}: {
  label: string;
  size?: number;
  children: (close: () => void) => ReactNode;
}) {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button leftSection={<IconPlus size={16} />} onClick={open}>
        {label}
      </Button>
      <Modal opened={opened} onClose={close} title={label} size={size} closeOnClickOutside={false}>
        {children(close)}
      </Modal>
    </>
  );
}
