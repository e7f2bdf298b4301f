import { Stack, Text } from '@mantine/core';
import { useMemo, useState } from 'react';
import type { DocumentRecord, StepRecord } from '../../../src/api/runs.js';
import { PageViewer } from '../viewer/PageViewer.js';
import { FieldRow, LineTable } from './FieldList.js';
import classes from './Fields.module.css';
import { type Extraction, extractionOf } from './fields.js';

interface Props {
  document: DocumentRecord;
  step: StepRecord;
  height: string;
}

function highlightsOf({ found, tables }: Extraction) {
  return [...found, ...tables.flatMap(({ rows }) => rows.flat())].flatMap(({ path, evidence }) => {
    if (!evidence?.box || evidence.page === null) return [];
    return {
      id: path,
      page: evidence.page,
      box: evidence.box,
      tone: evidence.verified ? ('verified' as const) : ('doubtful' as const),
    };
  });
}

export function FieldsOnPage({ document, step, height }: Props) {
  const [selected, onSelect] = useState<string>();
  const extraction = useMemo(() => extractionOf(step), [step]);
  const highlights = useMemo(() => highlightsOf(extraction), [extraction]);
  const { found, absent, tables, reading } = extraction;

  return (
    <div className={classes.split} style={{ height }}>
      <div className={classes.page}>
        <PageViewer
          documentId={document.id}
          pageCount={document.pages ?? 1}
          pages={step.pages}
          reading={reading}
          highlights={highlights}
          selectedId={selected}
          onSelect={onSelect}
        />
      </div>
      <Stack component="section" aria-label="Fields" className={classes.fields}>
        <div>
          {found.map((field) => (
            <FieldRow key={field.path} field={field} selected={selected} onSelect={onSelect} />
          ))}
        </div>
        {tables.map((table) => (
          <LineTable key={table.label} table={table} selected={selected} onSelect={onSelect} />
        ))}
        {absent.length > 0 && (
          <Text size="xs" c="dimmed" px={8}>
            Not on the document: {absent.join(', ')}.
          </Text>
        )}
      </Stack>
    </div>
  );
}
