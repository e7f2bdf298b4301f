import { Group, NativeSelect, NumberInput, SegmentedControl, Text } from '@mantine/core';
import { Cron } from 'croner';
import { useState } from 'react';
import { isObject, type JsonObject } from '../../../../src/core/json.js';
import { CRON_DIALECT } from '../../../../src/definition/cron.js';
import { type FieldProps, useForm, useLabelling } from './form-context.js';
import { Labelled } from './Labelled.js';
import { ObjectFields } from './ObjectFields.js';
import { TextField } from './PlainFields.js';

const UNITS = { days: 86_400, hours: 3600, minutes: 60, seconds: 1 };

/** Kept in seconds, and shown in the largest unit that gives a whole number. */
export function DurationField(field: FieldProps) {
  const seconds = typeof field.value === 'number' ? field.value : undefined;
  const [unit, setUnit] = useState(
    seconds ? (Object.values(UNITS).find((size) => seconds % size === 0) ?? 1) : UNITS.hours,
  );
  const label = field.label.replace(' (seconds)', '');
  const inSeconds = (amount: number, size: number) => Math.round(amount * size * 1000) / 1000;
  const { error } = useLabelling(field);
  return (
    <Labelled field={{ ...field, label }} error={error}>
      <Group gap={4} grow>
        <NumberInput
          size="xs"
          aria-label={label}
          hideControls
          error={error !== undefined}
          value={seconds === undefined ? '' : Number((seconds / unit).toPrecision(12))}
          onValueChange={({ floatValue }, { source }) =>
            source === 'event' && field.onChange(floatValue && inSeconds(floatValue, unit))
          }
        />
        <NativeSelect
          size="xs"
          aria-label={`Unit of ${label.toLowerCase()}`}
          data={Object.entries(UNITS).map(([name, size]) => ({ value: String(size), label: name }))}
          value={String(unit)}
          onChange={({ target }) => {
            setUnit(Number(target.value));
            if (seconds !== undefined) field.onChange(inSeconds(seconds / unit, Number(target.value)));
          }}
        />
      </Group>
    </Labelled>
  );
}

const SCHEDULES = [
  { value: '*/15 * * * *', label: 'Every 15 minutes' },
  { value: '0 * * * *', label: 'Every hour' },
  { value: '0 6 * * *', label: 'Every day at 06:00' },
  { value: '0 6 * * 1-5', label: 'Monday to Friday at 06:00' },
  { value: '0 6 * * 1', label: 'Every Monday at 06:00' },
  { value: '0 6 1 * *', label: 'On the 1st at 06:00' },
];

function nextTimes(cron: string, timeZone: string): string[] {
  try {
    const format = new Intl.DateTimeFormat(undefined, { dateStyle: 'full', timeStyle: 'short', timeZone });
    const times = new Cron(cron, { ...CRON_DIALECT, timezone: timeZone }).nextRuns(3);
    return times.map((time) => format.format(time));
  } catch {
    // Half typed. The server's check says what is wrong with it.
    return [];
  }
}

export function CronField(field: FieldProps) {
  const cron = String(field.value ?? '');
  const zone = String(useForm().config.timezone ?? 'UTC');
  const times = cron === '' ? [] : nextTimes(cron, zone);
  return (
    <>
      <NativeSelect
        size="xs"
        label="Repeat"
        data={[{ value: '', label: 'As written below' }, ...SCHEDULES]}
        value={SCHEDULES.some(({ value }) => value === cron) ? cron : ''}
        onChange={({ target }) => field.onChange(target.value || undefined)}
      />
      <TextField {...field} />
      {times.length > 0 && (
        <Text size="xs" c="dimmed" mt={-8} style={{ whiteSpace: 'pre-line' }}>
          {[`Next, in ${zone}:`, ...times].join('\n')}
        </Text>
      )}
    </>
  );
}

const WAITS: Record<string, { keys: string[]; start: JsonObject }> = {
  'For a time': { keys: ['seconds'], start: {} },
  'Until a time': { keys: ['until'], start: {} },
  'Until called': { keys: ['webhook', 'timeoutSeconds'], start: { webhook: true } },
};

/** The three ways to wait exclude each other. */
export function WaitFields(field: FieldProps) {
  const config = isObject(field.value) ? field.value : {};
  const [chosen, setChosen] = useState('For a time');
  const used = Object.entries(WAITS).filter(([, { keys }]) => keys.some((key) => key in config));
  if (used.length > 1) return <ObjectFields {...field} />;
  const way = used[0]?.[0] ?? chosen;
  return (
    <>
      <SegmentedControl
        size="xs"
        aria-label="How long"
        data={Object.keys(WAITS)}
        value={way}
        onChange={(next) => {
          setChosen(next);
          field.onChange(WAITS[next]?.start);
        }}
      />
      {config.webhook === true && (
        <Text size="xs" c="dimmed">
          {field.schema.properties?.webhook?.description}
        </Text>
      )}
      <ObjectFields
        {...field}
        only={WAITS[way]?.keys.filter((key) => key !== 'webhook' || !config.webhook)}
      />
    </>
  );
}
