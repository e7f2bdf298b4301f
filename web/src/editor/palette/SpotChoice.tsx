import { NativeSelect } from '@mantine/core';
import { type Spot, spotsAt } from '../model/adding.js';
import { edgeText } from '../model/edges.js';
import { nextSpot } from '../state/commands.js';
import { useBehaviour, useEditor, useEditorState, usePorts, useSelected } from '../state/context.js';

function describe({ after, before, loop }: Spot): string {
  if (after) return before ? `Between ${edgeText(after)} and ${before}` : `After ${edgeText(after)}`;
  return loop === undefined ? 'Unconnected' : `Inside ${loop}`;
}

export function SpotChoice() {
  const editor = useEditor();
  const [file, ports, selected] = [useBehaviour(), usePorts(), useSelected()];
  const current = useEditorState((state) => state.spot) ?? nextSpot(editor);
  const near = selected === undefined ? [] : spotsAt(file, selected, ports);
  const spots = new Map([...near, {}, current].map((spot) => [describe(spot), spot]));
  return (
    <NativeSelect
      size="xs"
      aria-label="Where to add it"
      data={[...spots.keys()]}
      value={describe(current)}
      onChange={({ target }) => editor.set({ spot: spots.get(target.value) })}
    />
  );
}
