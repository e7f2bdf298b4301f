import { ActionIcon, CopyButton } from '@mantine/core';
import { IconCheck, IconChevronDown, IconChevronRight, IconCopy } from '@tabler/icons-react';
import { useMemo, useState } from 'react';
import { formatCount, plural } from './format.js';
import classes from './Json.module.css';

/** Only what is open is drawn, a part at a time, so a payload of megabytes costs no more than a small one. */
const MEMBERS_AT_ONCE = 50;
const CHARACTERS_AT_ONCE = 500;

interface Props {
  value: unknown;
  /** How many levels start open. */
  depth?: number;
  maxHeight?: number | string;
}

export function JsonView({ value, depth = 2, maxHeight }: Props) {
  const text = useMemo(() => JSON.stringify(value ?? null, null, 2), [value]);
  return (
    <div className={classes.view} style={{ maxHeight }}>
      {navigator.clipboard && (
        <CopyButton value={text}>
          {({ copied, copy }) => (
            <ActionIcon
              className={classes.copy}
              variant="subtle"
              color="gray"
              size="sm"
              aria-label="Copy as JSON"
              onClick={copy}
            >
              {copied ? <IconCheck size={14} /> : <IconCopy size={14} />}
            </ActionIcon>
          )}
        </CopyButton>
      )}
      {hasMembers(value) ? <Members value={value} depth={depth - 1} /> : <Scalar value={value} />}
    </div>
  );
}

function hasMembers(value: unknown): value is object {
  if (Array.isArray(value)) return value.length > 0;
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}

function Members({ value, depth }: { value: object; depth: number }) {
  const [shown, setShown] = useState(MEMBERS_AT_ONCE);
  const names = useMemo(() => Object.keys(value), [value]);
  const inside = Array.isArray(value) && names.length > 10 ? 0 : depth;
  return (
    <>
      {names.slice(0, shown).map((name) => (
        <Member key={name} name={name} value={Reflect.get(value, name)} depth={inside} />
      ))}
      {names.length > shown && (
        <button type="button" className={classes.more} onClick={() => setShown(shown * 3)}>
          Show more ({formatCount(names.length - shown)} left)
        </button>
      )}
    </>
  );
}

function Member({ name, value, depth }: { name: string; value: unknown; depth: number }) {
  const [open, setOpen] = useState(depth > 0);
  if (!hasMembers(value)) {
    return (
      <div className={classes.leaf}>
        {name}: <Scalar value={value} />
      </div>
    );
  }
  const Chevron = open ? IconChevronDown : IconChevronRight;
  const size = Array.isArray(value)
    ? plural(value.length, 'item')
    : plural(Object.keys(value).length, 'field');
  return (
    <div>
      <button type="button" className={classes.branch} aria-expanded={open} onClick={() => setOpen(!open)}>
        <Chevron size={14} aria-hidden />
        {name} <span data-kind="size">{size}</span>
      </button>
      {open && (
        <div className={classes.inside}>
          <Members value={value} depth={depth - 1} />
        </div>
      )}
    </div>
  );
}

function Scalar({ value }: { value: unknown }) {
  const [whole, setWhole] = useState(false);
  const text = typeof value === 'string' ? `"${value}"` : JSON.stringify(value ?? null);
  const cut = !whole && text.length > CHARACTERS_AT_ONCE;
  return (
    <>
      <span data-kind={typeof value}>{cut ? `${text.slice(0, CHARACTERS_AT_ONCE)}…` : text}</span>
      {cut && (
        <button type="button" className={classes.more} onClick={() => setWhole(true)}>
          Show all {formatCount(text.length - 2)} characters
        </button>
      )}
    </>
  );
}
