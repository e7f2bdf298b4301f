import { Badge, Stack, Text, TextInput, Tooltip, UnstyledButton } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { useEffect, useRef, useState } from 'react';
import type { NodeType } from '../../../../src/api/workflows.js';
import { NodeIcon } from '../canvas/NodeIcon.js';
import { DRAGGED_TYPE } from '../canvas/use-gestures.js';
import classes from '../Editor.module.css';
import { add } from '../state/commands.js';
import { useEditor, useEditorState } from '../state/context.js';
import { SpotChoice } from './SpotChoice.js';
import { searchTypes } from './search.js';

const HEADINGS = { trigger: 'Triggers', action: 'Actions', output: 'Outputs' };

export function Palette() {
  const editor = useEditor();
  const [search, setSearch] = useState('');
  const input = useRef<HTMLInputElement>(null);
  const asked = useEditorState((state) => state.spot);
  useEffect(() => {
    if (asked && !(document.activeElement instanceof HTMLSelectElement)) input.current?.focus();
  }, [asked]);
  const found = searchTypes([...editor.catalogue.values()], search);
  const choose = (type: NodeType) => {
    add(editor, type);
    setSearch('');
  };
  return (
    <aside className={classes.palette} aria-label="Add a node">
      <Stack gap={6} p={10}>
        <TextInput
          ref={input}
          size="xs"
          aria-label="Search nodes"
          placeholder="Search nodes"
          leftSection={<IconSearch size={14} />}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Enter' && search !== '' && found[0]) choose(found[0]);
            if (key === 'Escape') currentTarget.blur();
          }}
        />
        <SpotChoice />
      </Stack>
      <div className={classes.types}>
        {[...new Set(found.map(({ category }) => category))].map((category) => (
          <section key={category} aria-label={HEADINGS[category]}>
            <h2>{HEADINGS[category]}</h2>
            {found
              .filter((type) => type.category === category)
              .map((type) => (
                <Entry key={type.type} type={type} onChoose={() => choose(type)} />
              ))}
          </section>
        ))}
        {found.length === 0 && (
          <Text size="xs" c="dimmed" p={6}>
            No node matches.
          </Text>
        )}
      </div>
    </aside>
  );
}

function Entry({ type, onChoose }: { type: NodeType; onChoose: () => void }) {
  // The tip would cover the node that the click has added.
  const [isChosen, setIsChosen] = useState(false);
  return (
    <Tooltip disabled={isChosen} label={type.description} position="right" multiline w={260} openDelay={600}>
      <UnstyledButton
        className={classes.type}
        data-type={type.type}
        draggable
        onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED_TYPE, type.type)}
        onClick={() => {
          setIsChosen(true);
          onChoose();
        }}
        onMouseEnter={() => setIsChosen(false)}
      >
        <NodeIcon type={type.type} size={24} />
        {type.label}
        {type.preview && (
          <Badge size="xs" color="violet" ml="auto">
            Preview
          </Badge>
        )}
      </UnstyledButton>
    </Tooltip>
  );
}
