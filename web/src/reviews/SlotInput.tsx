import { Select, Textarea, TextInput } from '@mantine/core';
import { type ChangeEvent, type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { type Json, sameJson } from '../../../src/core/json.js';
import { needsLook } from './model/form.js';
import type { Slot } from './model/slot.js';
import { isBlank, textOf, valueOfText } from './model/values.js';
import classes from './Review.module.css';
import { type Desk, useDesk } from './use-desk.js';

const YES_OR_NO = [
  { value: true, label: 'Yes' },
  { value: false, label: 'No' },
];

interface Props {
  slot: Slot;
  inTable?: boolean;
}

export const inputIdOf = ({ id }: Slot) => `field-${encodeURIComponent(id)}`;
export const noteIdOf = ({ id }: Slot) => `note-${encodeURIComponent(id)}`;

/** Half a date is no fault while it is being typed. */
export function faultShown(slot: Slot, { showsFaults, selected }: Desk): string | undefined {
  const isEarly = isBlank(slot.value) || (selected?.id === slot.id && !slot.meanings);
  return showsFaults || !isEarly ? slot.fault : undefined;
}

function following(slot: Slot, { form }: Desk): Slot | undefined {
  const later = form.slots.slice(form.slots.findIndex(({ id }) => id === slot.id) + 1);
  return later.find(needsLook) ?? later.find(({ editable, value }) => editable && value !== null);
}

function toneOf({ changed, doubts }: Slot) {
  if (changed) return 'changed';
  return doubts.length > 0 ? 'doubtful' : undefined;
}

/** What every kind of control has in common: its look, its focus, and the keys that move on from it. */
function useControl({ slot, inTable }: Props) {
  const desk = useDesk();
  const { id } = slot;
  const ref = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const isWanted = desk.wantedId === id;
  useEffect(() => {
    if (!isWanted) return;
    ref.current?.focus();
    ref.current?.select();
    desk.arrived();
  }, [isWanted, desk]);

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const { key, ctrlKey, metaKey, shiftKey, nativeEvent, currentTarget } = event;
    const isChoosing = currentTarget.hasAttribute('data-expanded');
    if (isChoosing || ctrlKey || metaKey || shiftKey || nativeEvent.isComposing) return;
    if (key === 'Escape') {
      currentTarget.blur();
      desk.select(undefined);
    } else if (key === 'Enter') {
      event.preventDefault();
      desk.goTo(following(slot, desk)?.id ?? id);
    }
  }

  return {
    ref,
    id: inputIdOf(slot),
    size: inTable ? 'xs' : 'sm',
    readOnly: !slot.editable,
    autoComplete: 'off',
    'aria-label': slot.label,
    'aria-required': slot.required,
    attributes: { input: { 'aria-describedby': noteIdOf(slot) } },
    error: faultShown(slot, desk) !== undefined,
    classNames: { input: inTable ? classes.cell : classes.input },
    'data-kind': slot.options ? undefined : slot.kind,
    'data-selected': desk.selected?.id === id || undefined,
    'data-tone': toneOf(slot),
    'data-locked': !slot.editable || undefined,
    onFocus: () => desk.select(id),
    onKeyDown,
  };
}

export function SlotInput(props: Props) {
  const { options, kind, editable } = props.slot;
  return editable && (options || kind === 'boolean') ? <Choice {...props} /> : <Typed {...props} />;
}

function Choice(props: Props) {
  const { path, value, required, options = YES_OR_NO } = props.slot;
  const { set } = useDesk();
  const chosen = options.findIndex((option) => sameJson(option.value, value));
  return (
    <Select
      {...useControl(props)}
      data={options.map(({ label }, index) => ({ value: String(index), label }))}
      value={chosen < 0 ? null : String(chosen)}
      placeholder={textOf(value) || 'Choose'}
      onChange={(index) => set(path, index === null ? null : (options[Number(index)]?.value ?? null))}
      searchable
      selectFirstOptionOnChange
      // Without it, opening starts a timer that makes Enter forget the option which typing has marked.
      selectFirstOptionOnDropdownOpen
      openOnFocus={false}
      allowDeselect={!required}
      nothingFoundMessage="No such option"
      limit={100}
      comboboxProps={{ keepMounted: false, width: 'max-content', position: 'bottom-start' }}
    />
  );
}

function Typed(props: Props) {
  const { path, value, original, kind, options } = props.slot;
  const { set } = useDesk();
  // "12." and "1 Mar" must stay as they are while they are being typed.
  const [typed, setTyped] = useState<{ text: string; value: Json }>();

  function onChange({ target: { value: text } }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void {
    const read = text === textOf(original, path) ? original : valueOfText(kind, text);
    setTyped({ text, value: read });
    set(path, read);
  }

  const stored = options?.find((option) => sameJson(option.value, value))?.label ?? textOf(value, path);
  const control = {
    ...useControl(props),
    value: typed && typed.value === value ? typed.text : stored,
    spellCheck: false,
    onChange,
    onBlur: () => setTyped(undefined),
  };
  // A one-line input would drop line breaks, and hide the end of a long text.
  const isLong =
    typeof original === 'string' && (original.includes('\n') || original.length > (props.inTable ? 18 : 60));
  return isLong ? <Textarea {...control} autosize maxRows={6} /> : <TextInput {...control} />;
}
