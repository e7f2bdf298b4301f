import { Button, Popover, UnstyledButton } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useState } from 'react';
import { plural } from '../../ui/format.js';
import classes from '../Editor.module.css';
import { useEditor, useProblems } from '../state/context.js';

export function ProblemList({ onChoose }: { onChoose: () => void }) {
  const editor = useEditor();
  return useProblems().map(({ node, field, message }) => (
    <UnstyledButton
      key={`${node} ${message}`}
      className={classes.problem}
      onClick={() => {
        onChoose();
        if (node !== null) editor.show([node]);
        else if (field !== 'nodes') editor.set({ dialog: 'settings' });
      }}
    >
      <b>{node ?? 'Workflow'}</b> {message}
    </UnstyledButton>
  ));
}

export function Problems() {
  const count = useProblems().length;
  const [opened, setOpened] = useState(false);
  if (count === 0) return null;
  return (
    <Popover opened={opened} onChange={setOpened} shadow="md" width={420} trapFocus returnFocus>
      <Popover.Target>
        <Button
          variant="light"
          color="red"
          size="xs"
          leftSection={<IconAlertTriangle size={15} />}
          onClick={() => setOpened(!opened)}
        >
          {plural(count, 'problem')}
        </Button>
      </Popover.Target>
      <Popover.Dropdown p={6} mah={400} style={{ overflowY: 'auto' }}>
        <ProblemList onChoose={() => setOpened(false)} />
      </Popover.Dropdown>
    </Popover>
  );
}
