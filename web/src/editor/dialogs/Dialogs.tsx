import { Kbd, Modal, Table } from '@mantine/core';
import { ImportDialog } from '../../workflows/ImportDialog.js';
import { useEditor, useEditorState } from '../state/context.js';
import { MockDialog } from './MockDialog.js';
import { RunDialog } from './RunDialog.js';
import { SettingsDialog } from './SettingsDialog.js';
import { VersionsDialog } from './VersionsDialog.js';

const KEYS = [
  ['Search for a node to add', 'N'],
  ['Go to a node, and select it', 'Tab, Enter'],
  ['Move the selection', 'Arrows'],
  ['Select several', 'Ctrl+click, Shift+drag'],
  ['Rename', 'F2'],
  ['Disable or enable', 'D'],
  ['Pin a mock', 'P'],
  ['Lay out automatically', 'L'],
  ['Copy, cut, paste, duplicate', 'Ctrl+C, X, V, D'],
  ['Undo, redo', 'Ctrl+Z, Ctrl+Shift+Z'],
  ['Suggest data in a field', 'Ctrl+Space'],
  ['Save', 'Ctrl+S'],
  ['Dry run', 'Ctrl+Enter'],
];

export function Dialogs() {
  const editor = useEditor();
  const dialog = useEditorState((state) => state.dialog);
  const onClose = () => editor.set({ dialog: undefined });
  switch (dialog) {
    case 'mock':
      return <MockDialog onClose={onClose} />;
    case 'run':
    case 'dryRun':
      return <RunDialog dryRun={dialog === 'dryRun'} onClose={onClose} />;
    case 'settings':
      return <SettingsDialog onClose={onClose} />;
    case 'versions':
      return <VersionsDialog onClose={onClose} />;
    case 'import':
      return <ImportDialog opened onClose={onClose} />;
    case 'keys':
      return (
        <Modal opened onClose={onClose} title="Keyboard">
          <Table data={{ body: KEYS.map(([what, keys]) => [what, <Kbd key={keys}>{keys}</Kbd>]) }} />
        </Modal>
      );
    default:
      return null;
  }
}
