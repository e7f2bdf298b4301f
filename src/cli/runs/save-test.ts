import { testFromRun } from '../../app/testing/from-run.js';
import { saveOutput } from '../save-output.js';
import type { Session } from '../session.js';

export async function saveTest(
  { app, workspaceId }: Session,
  id: string,
  options: { output?: string; workflowFile?: string },
) {
  await saveOutput(
    [Buffer.from(await testFromRun(app, workspaceId, id, options.workflowFile))],
    options.output,
  );
}
