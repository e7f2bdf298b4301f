import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { JsonObject } from '../../../../src/core/json.js';
import { queryOf } from '../../api/queries.js';
import { indexOf } from '../model/graph.js';
import { useBehaviour, useEditor } from './context.js';

const PAUSE_MS = 250;

/** Keeps the problems and ports up to date. The server checks, so its bounds and the editor's cannot differ. */
export function useValidation() {
  const editor = useEditor();
  const current = useBehaviour();
  const [settled] = useDebouncedValue(current, PAUSE_MS);
  // A new node needs its ports at once. Typing can wait for a pause.
  const file = indexOf(current).size === indexOf(settled).size ? settled : current;
  const { data, error } = useQuery({
    ...queryOf('validateWorkflow', { body: { file: file as JsonObject } }),
    gcTime: 0,
  });
  useEffect(() => {
    if (data) editor.set({ validation: data });
  }, [editor, data]);
  return error;
}
