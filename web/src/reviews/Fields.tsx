import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { IconChevronDown, IconChevronRight, IconCircleCheck, IconLock } from '@tabler/icons-react';
import { useState } from 'react';
import { LineTable } from './LineTable.js';
import type { Section } from './model/form.js';
import { mayDecide, type Slot } from './model/slot.js';
import classes from './Review.module.css';
import { inputIdOf, SlotInput } from './SlotInput.js';
import { SlotNote } from './SlotNote.js';
import { useDesk } from './use-desk.js';

const sizeOf = ({ fields, tables }: Section) => fields.length + tables.length;
const slotsOf = ({ fields, tables }: Section) => [...fields, ...tables.flatMap(({ rows }) => rows.flat())];

export function Fields() {
  const { toCheck, main, empty, other } = useDesk().form;
  if (![toCheck, main, empty, other].some(sizeOf)) {
    return (
      <Text c="dimmed" className={classes.part}>
        This review has no fields to check. It only asks for your decision.
      </Text>
    );
  }
  return (
    <>
      {[toCheck, main].filter(sizeOf).map((section) => (
        <Stack
          key={section.title}
          component="section"
          aria-label={section.title}
          gap="sm"
          className={classes.part}
        >
          <Title order={2} className={classes.heading}>
            {section.title}
          </Title>
          <Contents section={section} />
        </Stack>
      ))}
      {[empty, other].filter(sizeOf).map((section) => (
        <Folded key={section.title} section={section} />
      ))}
    </>
  );
}

/** It stays open while it holds an edit, since nobody should approve a change that they cannot see. */
function Folded({ section }: { section: Section }) {
  const { selected, select } = useDesk();
  const [opened, setOpened] = useState(false);
  const isOpen = opened || slotsOf(section).some(({ id, changed }) => changed || id === selected?.id);
  const Chevron = isOpen ? IconChevronDown : IconChevronRight;

  function toggle(): void {
    setOpened(!isOpen);
    select(undefined);
  }

  return (
    <Stack component="section" aria-label={section.title} gap="sm" className={classes.part} py="xs">
      <Button
        variant="subtle"
        color="gray"
        size="compact-sm"
        fz="xs"
        justify="flex-start"
        mx={-8}
        leftSection={<Chevron size={14} />}
        aria-expanded={isOpen}
        onClick={toggle}
      >
        {section.title} ({sizeOf(section)})
      </Button>
      {isOpen && <Contents section={section} />}
    </Stack>
  );
}

function Contents({ section: { fields, tables } }: { section: Section }) {
  return (
    <>
      {fields.length > 0 && (
        <div className={classes.fields}>
          {fields.map((slot) => (
            <Field key={slot.id} slot={slot} />
          ))}
        </div>
      )}
      {tables.map((table) => (
        <LineTable key={table.id} table={table} />
      ))}
    </>
  );
}

function Field({ slot }: { slot: Slot }) {
  const { review } = useDesk();
  const isVerified =
    slot.evidence?.verified && slot.value !== null && !slot.changed && slot.doubts.length === 0;
  const texts = slot.options?.map(({ label }) => label) ?? [slot.original];
  const isWide = texts.some((text) => typeof text === 'string' && text.length > 20);
  return (
    <div className={isWide ? classes.wide : undefined}>
      <Group gap={4} mb={2} wrap="nowrap" c="dimmed">
        <Text component="label" htmlFor={inputIdOf(slot)} size="xs" fw={500} truncate>
          {slot.label}
        </Text>
        {slot.required && (
          <Text span size="xs">
            (required)
          </Text>
        )}
        {isVerified && review.status === 'pending' && (
          <IconCircleCheck size={13} title="Verified" color="var(--mantine-color-green-text)" />
        )}
        {mayDecide(review) && !slot.editable && (
          <IconLock size={12} title="Cannot be changed in this review" />
        )}
      </Group>
      <SlotInput slot={slot} />
      <SlotNote slot={slot} />
    </div>
  );
}
