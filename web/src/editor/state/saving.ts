import type { WorkflowDetail, WorkflowSummary } from '../../../../src/api/workflows.js';
import type { JsonObject } from '../../../../src/core/json.js';
import type { WorkflowFile } from '../../../../src/definition/file.js';
import { api } from '../../api/client.js';
import { problemOf } from '../../api/errors.js';
import { confirm } from '../../ui/confirm.js';
import { withPositions } from '../model/arrange.js';
import { portsOf } from '../model/ports.js';
import { isUnsaved } from './context.js';
import type { Editor } from './editor.js';

const underWay = new WeakMap<Editor, Promise<unknown>>();

/** One at a time: two saves of a new workflow would make two workflows. */
export function save(editor: Editor): Promise<WorkflowSummary> {
  const saving = Promise.allSettled([underWay.get(editor)]).then(() => saveNow(editor));
  underWay.set(editor, saving);
  return saving;
}

async function saveNow(editor: Editor): Promise<WorkflowSummary> {
  const { file, state } = editor;
  if (state.workflow && !isUnsaved(state)) return state.workflow;
  const workflow = state.workflow
    ? await saveOver(state.workflow, file as JsonObject)
    : await api.createWorkflow({ body: { file: file as JsonObject } });
  editor.set({ workflow, saved: file });
  return workflow;
}

async function saveOver({ id, latestVersion }: WorkflowSummary, file: JsonObject): Promise<WorkflowDetail> {
  const params = { slug: id };
  try {
    return await api.saveWorkflow({ params, body: { file, baseVersion: latestVersion } });
  } catch (error) {
    if (problemOf(error)?.status !== 409) throw error;
    const agreed = await confirm({
      title: 'A newer version was saved meanwhile',
      message: 'Yours would become the latest, without its changes. It stays in the list of versions.',
      action: 'Save mine',
    });
    if (!agreed) throw error;
    return api.saveWorkflow({ params, body: { file } });
  }
}

export async function activate(editor: Editor): Promise<void> {
  const { id, latestVersion } = await save(editor);
  const params = { slug: id };
  const active = await api.activateWorkflow({ params, body: { version: latestVersion } });
  // The editor still holds the version that it saved, whatever others have saved since.
  editor.set({ workflow: { ...active, latestVersion } });
}

/** What was on the canvas stays one undo away. */
export async function restore(editor: Editor, id: string, version: number): Promise<void> {
  const workflow = await api.restoreVersion({ params: { slug: id, version } });
  const given = workflow.file as WorkflowFile;
  const file = withPositions(given, portsOf(given, workflow.ports));
  editor.edit(() => file);
  editor.set({ workflow, saved: file, validation: workflow, dialog: undefined, reveal: { nodes: [] } });
}
