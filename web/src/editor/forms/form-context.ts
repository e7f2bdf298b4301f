import { createContext, useContext, useMemo } from 'react';
import type { WorkflowProblem } from '../../../../src/api/common.js';
import type { Json, JsonObject, Path } from '../../../../src/core/json.js';
import { formatPath } from '../../../../src/core/path.js';
import type { Sample } from '../expressions/preview.js';
import { sampleAt } from '../expressions/sample.js';
import { nodeOf } from '../model/graph.js';
import type { Schema } from '../model/schema.js';
import { useBehaviour, useEditor, useProblems } from '../state/context.js';
import { useLastRun } from '../state/last-run.js';

export interface FieldProps {
  schema: Schema;
  value: Json | undefined;
  /** Undefined clears the field. */
  onChange: (value: Json | undefined) => void;
  /** Within the node, as problems give it: `config.cases[0].name`. */
  path: Path;
  label: string;
  required?: boolean;
  /** Its label is shown by what holds it. */
  bare?: boolean;
}

export interface Form {
  /** Undefined for the workflow's own settings. */
  node: string | undefined;
  type: string | undefined;
  config: JsonObject;
  problems: readonly WorkflowProblem[];
  sample: Sample;
}

export const FormContext = createContext<Form | null>(null);

export function useForm(): Form {
  const form = useContext(FormContext);
  if (!form) throw new Error('A field belongs inside a form.');
  return form;
}

export function useFormFor(node: string | undefined): Form {
  const { catalogue } = useEditor();
  const [file, problems, lastRun] = [useBehaviour(), useProblems(), useLastRun()];
  return useMemo(
    () => ({
      node,
      type: nodeOf(file, node ?? '')?.type,
      config: nodeOf(file, node ?? '')?.config ?? {},
      problems: problems.filter((problem) => problem.node === (node ?? null)),
      sample: sampleAt({ file, catalogue, ...lastRun }, node),
    }),
    [node, file, problems, catalogue, lastRun],
  );
}

/** What is wrong at a path, and unless `only`, below it too. The field is called by its label. */
export function errorAt({ problems }: Form, path: Path, label: string, only = false): string | undefined {
  const own = formatPath(path);
  const isBelow = (field: string) => !only && (field.startsWith(`${own}.`) || field.startsWith(`${own}[`));
  const messages = problems
    .filter(({ field }) => field === own || isBelow(field ?? ''))
    .map(({ message }) => {
      if (!message.startsWith(own)) return message;
      const rest = message.slice(own.length);
      return rest.startsWith(': ') ? rest.slice(2) : label + rest;
    });
  return messages.join(' ') || undefined;
}

/** The props that every labelled Mantine input takes. */
export function useLabelling({ schema, path, label, required, bare }: FieldProps, only = false) {
  return {
    size: 'xs',
    label: bare ? undefined : label,
    description: bare ? undefined : schema.description,
    withAsterisk: required,
    error: errorAt(useForm(), path, label, only),
  };
}
