import { IconPlus, IconTrash } from '@tabler/icons-react';
import { BaseEdge, EdgeLabelRenderer, type EdgeProps, getBezierPath } from '@xyflow/react';
import { IconButton } from '../forms/buttons.js';
import { disconnect } from '../model/edges.js';
import { askForNode } from '../state/commands.js';
import { useEditor } from '../state/context.js';
import type { FlowEdge } from './elements.js';
import classes from './Node.module.css';

export function EditableEdge(props: EdgeProps<FlowEdge>) {
  const editor = useEditor();
  const [path, x, y] = getBezierPath(props);
  const link = props.data?.link;
  const transform = `translate(-50%, -50%) translate(${x}px, ${y}px)`;
  return (
    <>
      <BaseEdge path={path} />
      {props.selected && link && editor.canEdit && (
        <EdgeLabelRenderer>
          <div
            className={`${classes.buttons} nopan`}
            style={{ position: 'absolute', zIndex: 2000, transform }}
          >
            <IconButton
              label="Insert a node here"
              icon={IconPlus}
              size="sm"
              onClick={(event) => {
                event.stopPropagation();
                askForNode(editor, { after: link, before: link.to });
              }}
            />
            <IconButton
              label="Remove the connection"
              icon={IconTrash}
              size="sm"
              onClick={() => editor.edit((file) => disconnect(file, link))}
            />
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
