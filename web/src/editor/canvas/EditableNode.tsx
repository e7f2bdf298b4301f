import { IconDots, IconPin, IconPinFilled, IconPower, IconTrash } from '@tabler/icons-react';
import type { NodeProps } from '@xyflow/react';
import { type MouseEvent, memo, useState } from 'react';
import { IconButton } from '../forms/buttons.js';
import { NameInput } from '../forms/NameInput.js';
import { indexOf } from '../model/graph.js';
import { nameFault } from '../model/names.js';
import { askForNode, remove, rename, toggleDisabled } from '../state/commands.js';
import { useEditor, useEditorState } from '../state/context.js';
import type { CardData, FlowNode } from './elements.js';
import classes from './Node.module.css';
import { NodeCard } from './NodeCard.js';

export const EditableNode = memo(({ id, data }: NodeProps<FlowNode>) => {
  const editor = useEditor();
  const renaming = useEditorState((state) => state.renaming === id);
  // Only one toolbar exists at a time, which matters with hundreds of nodes.
  const [hovered, setHovered] = useState(false);
  if (!editor.canEdit) return <NodeCard name={id} data={data} />;
  const title = renaming ? (
    <NameInput
      className="nodrag"
      size="xs"
      aria-label="New name"
      autoFocus
      value={id}
      onFocus={({ target }) => target.select()}
      errorProps={{ className: classes.nameFault }}
      faultOf={(name) => nameFault(name, indexOf(editor.file))}
      onCommit={(name) => rename(editor, id, name)}
      onDone={() => editor.set({ renaming: undefined })}
    />
  ) : undefined;
  return (
    <div
      className={classes.whole}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <NodeCard
        name={id}
        data={data}
        title={title}
        // After the click has selected the node, which would otherwise undo this.
        onPort={(port) => setTimeout(() => askForNode(editor, { after: { from: id, port } }))}
      >
        {hovered && <HoverToolbar name={id} data={data} />}
      </NodeCard>
    </div>
  );
});

function HoverToolbar({ name, data }: { name: string; data: CardData }) {
  const editor = useEditor();
  const button = (act: (event: MouseEvent) => void) => ({
    size: 'sm',
    onClick(event: MouseEvent) {
      event.stopPropagation();
      act(event);
    },
  });
  return (
    <div className={`${classes.toolbar} nodrag`}>
      <div className={classes.buttons}>
        <IconButton
          label={data.mocked ? 'Edit the mock' : 'Pin a mock'}
          icon={data.mocked ? IconPinFilled : IconPin}
          {...button(() => editor.set({ selection: [name], dialog: 'mock' }))}
        />
        <IconButton
          label={data.disabled ? 'Enable' : 'Disable'}
          icon={IconPower}
          {...button(() => toggleDisabled(editor, [name]))}
        />
        <IconButton label="Delete" icon={IconTrash} {...button(() => remove(editor, [name]))} />
        <IconButton
          label="Node menu"
          icon={IconDots}
          {...button(({ clientX: x, clientY: y }) =>
            editor.set({ selection: [name], menu: { node: name, x, y } }),
          )}
        />
      </div>
    </div>
  );
}
