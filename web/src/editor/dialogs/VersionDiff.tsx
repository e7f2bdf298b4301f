import { Text } from '@mantine/core';
import { structuredPatch } from 'diff';
import { stringify } from 'yaml';
import classes from './VersionDiff.module.css';

/** The name, description and layout belong to the workflow and not to a version. */
function behaviourOf({ nodes, output, concurrency }: Record<string, unknown>): string {
  return stringify({ concurrency, nodes, output }, { lineWidth: 0, aliasDuplicateObjects: false });
}

interface Props {
  before: Record<string, unknown> | undefined;
  after: Record<string, unknown>;
}

export default function VersionDiff({ before, after }: Props) {
  const { hunks } = structuredPatch('', '', before ? behaviourOf(before) : '', behaviourOf(after), '', '', {
    context: 5,
  });
  if (hunks.length === 0)
    return (
      <Text size="sm" c="dimmed">
        They behave the same.
      </Text>
    );
  return hunks.map(({ oldStart, lines }) => (
    <pre key={oldStart} className={classes.hunk}>
      {lines.map((line, index) => (
        <div key={`${oldStart + index}`} data-change={line[0]}>
          {line[0]} {line.slice(1)}
        </div>
      ))}
    </pre>
  ));
}
