import { Button } from '@mantine/core';
import { useAction } from '../api/queries.js';
import { confirm } from '../ui/confirm.js';

interface Props {
  verb: string;
  name: string;
  consequence: string;
  remove: () => Promise<unknown>;
}

export function RemoveButton({ verb, name, consequence, remove }: Props) {
  const action = useAction(remove);
  async function ask() {
    if (await confirm({ title: `${verb} ${name}?`, message: consequence, action: verb, danger: true }))
      action.mutate();
  }
  return (
    <Button
      variant="subtle"
      color="red"
      size="compact-sm"
      aria-label={`${verb} ${name}`}
      loading={action.isPending}
      onClick={ask}
    >
      {verb}
    </Button>
  );
}
