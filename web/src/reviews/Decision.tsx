import { Alert, Anchor, Button, Group, Modal, Text, Textarea } from '@mantine/core';
import { useDisclosure, useHotkeys } from '@mantine/hooks';
import type { KeyboardEvent } from 'react';
import { messageOf } from '../api/errors.js';
import { confirm } from '../ui/confirm.js';
import { Form } from '../ui/Form.js';
import { plural } from '../ui/format.js';
import { mayDecide } from './model/slot.js';
import classes from './Review.module.css';
import { MOD } from './Shortcuts.js';
import { useDecision } from './use-decision.js';
import { useDesk } from './use-desk.js';

/** A key that is held down must not decide one review after another, and none acts behind a dialog. */
const deliberate = (action: () => unknown) => (event: globalThis.KeyboardEvent) =>
  event.repeat || (event.target as Element).closest('[role=dialog]') || action();

function submitOnModEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
}

export function Decision() {
  const { review, form, showsFaults } = useDesk();
  const { decision, approve, reject, skip } = useDecision();
  const [rejecting, { open, close }] = useDisclosure();
  const isOpen = mayDecide(review);
  const faults = showsFaults ? form.slots.filter(({ fault }) => fault).length : 0;
  useHotkeys(
    [
      ['mod+Enter', deliberate(() => isOpen && approve())],
      ['alt+R', deliberate(() => isOpen && open()), { usePhysicalKeys: true, preventDefault: true }],
      ['alt+N', deliberate(skip), { usePhysicalKeys: true, preventDefault: true }],
    ],
    [],
  );

  return (
    <>
      {isOpen && !rejecting && (faults > 0 || decision.error) && (
        <Alert color="red" radius={0} py={8} flex="none">
          {faults > 0 ? `Correct ${plural(faults, 'field')} before you approve.` : messageOf(decision.error)}
        </Alert>
      )}
      <Group className={classes.decision} gap="xs" justify="flex-end">
        {isOpen && <DraftState />}
        <Button variant={isOpen ? 'subtle' : 'default'} color="gray" px="sm" onClick={skip}>
          {isOpen ? 'Skip' : 'Next review'}
        </Button>
        {isOpen && (
          <>
            <Button variant="default" onClick={open}>
              Reject
            </Button>
            <Button
              // The second half of a double click would land on the next review.
              onClick={({ detail }) => detail > 1 || approve()}
              loading={decision.isPending && !rejecting}
              aria-keyshortcuts="Control+Enter Meta+Enter"
              rightSection={
                <span className={classes.key} aria-hidden>
                  {MOD} Enter
                </span>
              }
            >
              Approve
            </Button>
          </>
        )}
      </Group>
      <Modal opened={rejecting && isOpen} onClose={close} title="Reject this review">
        <Form submit="Reject" action={decision} onSubmit={(field) => reject(field('note'))} onCancel={close}>
          <Textarea
            name="note"
            label="Note"
            description="Say what is wrong. The note goes to the workflow, and edits do not."
            rows={4}
            maxLength={10_000}
            onKeyDown={submitOnModEnter}
            data-autofocus
          />
        </Form>
      </Modal>
    </>
  );
}

function DraftState() {
  const { review, draft } = useDesk();
  async function discard(): Promise<void> {
    const question = {
      title: 'Discard the edits?',
      message: 'Every field goes back to the value that it came with.',
    };
    if (await confirm({ ...question, action: 'Discard', danger: true })) draft.setData(review.data);
  }

  if (draft.error) {
    return (
      <Text size="xs" c="red" flex={1} role="alert" title={messageOf(draft.error)}>
        Edits not saved.{' '}
        <Anchor component="button" inherit onClick={draft.resume}>
          Try again
        </Anchor>
      </Text>
    );
  }
  if (!draft.isChanged && !draft.isUnsaved) return null;
  return (
    <Text size="xs" c="dimmed" flex={1}>
      {draft.isUnsaved ? 'Saving…' : 'Edits saved.'}{' '}
      <Anchor component="button" inherit onClick={discard}>
        Discard
      </Anchor>
    </Text>
  );
}
