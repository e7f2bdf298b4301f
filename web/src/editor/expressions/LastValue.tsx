import type { Json } from '../../../../src/core/json.js';
import { useForm } from '../forms/form-context.js';
import classes from './Code.module.css';
import { previewOf } from './preview.js';

export function LastValue({ source, kind }: { source: Json | undefined; kind: 'template' | 'expression' }) {
  const preview = previewOf(source ?? '', kind, useForm().sample);
  if (!preview) return null;
  return (
    <div className={classes.preview}>
      Last run: <code data-unresolved={preview.value === undefined || undefined}>{preview.text}</code>
    </div>
  );
}
