import { Menu, Portal, Text } from '@mantine/core';
import { loopOf, nodeOf } from '../model/graph.js';
import { canvasBoxOf, GAP } from '../model/layout.js';
import { moveToLevel } from '../model/nodes.js';
import { copiedText, copyText, duplicate, remove, toggleDisabled } from '../state/commands.js';
import { useEditor, useEditorState } from '../state/context.js';
import type { Editor } from '../state/editor.js';

function moveOut(editor: Editor, name: string, loop: string): void {
  const { x, y, width } = canvasBoxOf(editor.file, loop, editor.ports);
  const target = { loop: loopOf(editor.file, loop), point: { x: x + width + GAP.x, y } };
  editor.edit((file) => moveToLevel(file, name, target, editor.ports));
}

export function NodeMenu() {
  const editor = useEditor();
  const menu = useEditorState((state) => state.menu);
  if (!menu) return null;
  const { node: name, x, y } = menu;
  const { selection } = editor.state;
  const node = nodeOf(editor.file, name);
  const loop = loopOf(editor.file, name);
  const item = (label: string, act: () => void, keys?: string) => (
    <Menu.Item
      onClick={act}
      rightSection={
        <Text size="xs" c="dimmed" aria-hidden>
          {keys}
        </Text>
      }
    >
      {label}
    </Menu.Item>
  );
  return (
    <Portal>
      <Menu
        opened
        onClose={() => editor.set({ menu: undefined })}
        position="bottom-start"
        width={220}
        offset={0}
        returnFocus={false}
      >
        <Menu.Target>
          <button
            type="button"
            aria-label={`Menu of ${name}`}
            tabIndex={-1}
            style={{ position: 'fixed', left: x, top: y, opacity: 0, padding: 0, border: 0 }}
          />
        </Menu.Target>
        <Menu.Dropdown>
          {item('Rename', () => editor.set({ renaming: name }), 'F2')}
          {item(node?.disabled ? 'Enable' : 'Disable', () => toggleDisabled(editor, selection), 'D')}
          {item(
            node?.mock ? 'Edit the mock' : 'Pin a mock',
            () => editor.set({ selection: [name], dialog: 'mock' }),
            'P',
          )}
          <Menu.Divider />
          {item('Copy', () => copyText(copiedText(editor, selection), 'Copied.'), 'Ctrl+C')}
          {item('Duplicate', () => duplicate(editor, selection), 'Ctrl+D')}
          {item('Copy reference', () => copyText(`{{ ${name}.payload }}`, 'Reference copied.'))}
          {loop !== undefined && item('Move out of the loop', () => moveOut(editor, name, loop))}
          <Menu.Divider />
          {item('Delete', () => remove(editor, selection), 'Del')}
        </Menu.Dropdown>
      </Menu>
    </Portal>
  );
}
