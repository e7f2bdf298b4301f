import { ActionIcon, type ActionIconProps, Button, Tooltip } from '@mantine/core';
import { type Icon, IconPlus } from '@tabler/icons-react';
import type { MouseEvent } from 'react';

interface IconButtonProps extends ActionIconProps {
  label: string;
  icon: Icon;
  onClick: (event: MouseEvent) => void;
}

export function IconButton({ label, icon: Picture, ...props }: IconButtonProps) {
  return (
    <Tooltip label={label}>
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label={label}
        bg={props.disabled ? 'none' : undefined}
        {...props}
      >
        <Picture size={props.size === 'sm' ? 15 : 18} stroke={1.7} />
      </ActionIcon>
    </Tooltip>
  );
}

export function AddButton({ children, onClick }: { children: string; onClick: () => void }) {
  return (
    <Button
      variant="subtle"
      size="compact-xs"
      w="fit-content"
      leftSection={<IconPlus size={14} />}
      onClick={onClick}
    >
      {children}
    </Button>
  );
}
