import type { NodeType } from '../../../../src/api/workflows.js';
import { LIMITS } from '../../../../src/core/limits.js';
import type { WorkflowFile } from '../../../../src/definition/file.js';
import { notifyDone, notifyError } from '../../ui/notify.js';
import { addNode, type Spot, spotsAt } from '../model/adding.js';
import { arrange } from '../model/arrange.js';
import { copyNodes, pasteNodes } from '../model/clipboard.js';
import { indexOf, loopOf, nodeOf } from '../model/graph.js';
import { patchNode, removeNodes } from '../model/nodes.js';
import { renameNode } from '../model/rename.js';
import type { Editor } from './editor.js';

function adopt(editor: Editor, file: WorkflowFile, added: string[]): void {
  if (indexOf(file).size > LIMITS.nodes) {
    notifyError(
      `A workflow can have at most ${LIMITS.nodes} nodes. Move a part to a workflow that it calls.`,
    );
    return;
  }
  editor.edit(() => file);
  editor.show(added);
}

export function nextSpot({ state: { spot, selection }, file, ports }: Editor): Spot {
  const [only, other] = selection;
  return spot ?? (only && !other ? spotsAt(file, only, ports)[0] : undefined) ?? {};
}

export function add(editor: Editor, type: NodeType, spot = nextSpot(editor)): void {
  const { file, name } = addNode(editor.file, type, spot, editor.ports);
  // The next node may be added before the server has answered, and must go after a port that exists.
  const { validation } = editor.state;
  editor.set({ validation: { ...validation, ports: { ...validation.ports, [name]: type.ports ?? [] } } });
  adopt(editor, file, [name]);
}

export function askForNode(editor: Editor, spot: Spot): void {
  editor.set({ spot, paletteOpen: true });
}

export function remove(editor: Editor, names: readonly string[]): void {
  if (names.length > 0) editor.edit((file) => removeNodes(file, names));
}

export function rename(editor: Editor, from: string, to: string): void {
  const { validation } = editor.state;
  editor.edit((file) => renameNode(file, from, to, editor.catalogue));
  // Until the server answers, the node keeps the ports that it had under its old name.
  const ports = Object.entries(validation.ports).map(([name, list]) => [name === from ? to : name, list]);
  editor.set({ selection: [to], validation: { ...validation, ports: Object.fromEntries(ports) } });
}

export function toggleDisabled(editor: Editor, names: readonly string[]): void {
  const disabled = names.some((name) => !nodeOf(editor.file, name)?.disabled) || undefined;
  editor.edit((file) => names.reduce((next, name) => patchNode(next, name, { disabled }), file));
}

/** They go into the loop that the selection is in. */
export function paste(editor: Editor, copied: WorkflowFile): void {
  const loop = loopOf(editor.file, editor.state.selection[0] ?? '');
  const { file, names } = pasteNodes(editor.file, copied, loop, editor);
  adopt(editor, file, names);
}

export function duplicate(editor: Editor, names: readonly string[]): void {
  if (names.length > 0) paste(editor, copyNodes(editor.file, names));
}

export function copiedText(editor: Editor, names: readonly string[]): string {
  return JSON.stringify(copyNodes(editor.file, names), null, 2);
}

export function copyText(text: string, done: string): void {
  if (navigator.clipboard) navigator.clipboard.writeText(text).then(() => notifyDone(done), notifyError);
  else notifyError('The browser lets only a page served over HTTPS copy from a menu. Press Ctrl+C instead.');
}

export function tidy(editor: Editor): void {
  editor.edit((file) => arrange(file, editor.ports));
  editor.set({ reveal: { nodes: [] } });
}
