import { ActionIcon, Box, Button, Group, Text } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { type Icon, IconChevronLeft, IconChevronRight, IconZoomIn, IconZoomOut } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { urlOf } from '../../../src/api/client.js';
import { useApi } from '../api/queries.js';
import { QueryState } from '../ui/QueryState.js';
import { Grid } from './Grid.js';
import { type Marking, Sheet } from './Sheet.js';
import classes from './Viewer.module.css';

interface Props extends Marking {
  documentId: string;
  pageCount: number;
  pages?: number[];
  reading?: string;
  /** At the left of the toolbar. */
  children?: ReactNode;
}

const ZOOMS = [0.5, 0.75, 1, 1.25, 1.5, 2, 3];

/** One page at a time, with a box round each highlight. Choosing a highlight turns to its page. */
export function PageViewer({ documentId, pageCount, pages, reading, children, ...marking }: Props) {
  const { highlights, selectedId, onPick } = marking;
  const numbers = pages ?? Array.from({ length: pageCount }, (_, index) => index + 1);
  const [page, setPage] = useState(numbers[0] ?? 1);
  const [zoom, setZoom] = useState(1);
  const [followed, setFollowed] = useState<string>();
  if (followed !== selectedId) {
    setFollowed(selectedId);
    setPage(highlights.find(({ id }) => id === selectedId)?.page ?? page);
  }
  const params = { id: documentId, page };
  const query = useApi('getDocumentPage', { params, query: { reading } }, { staleTime: Infinity });
  const image = urlOf('getPageImage', { params, query: { reading, width: zoom > 1.5 ? 2800 : 1600 } });

  const place = numbers.indexOf(page);
  const turn = (by: number) => setPage(numbers[place + by] ?? page);
  const zoomBy = (by: number) => setZoom(ZOOMS[ZOOMS.indexOf(zoom) + by] ?? zoom);
  useHotkeys(
    [
      ['alt+PageUp', () => turn(-1)],
      ['alt+PageDown', () => turn(1)],
    ],
    [],
  );

  return (
    <div className={classes.viewer}>
      <Group className={classes.toolbar} gap={2} wrap="nowrap">
        <Box flex={1} miw={0}>
          {children}
        </Box>
        {numbers.length > 1 && (
          <Group gap={2} mr="xs" wrap="nowrap">
            <Tool label="Previous page" icon={IconChevronLeft} off={place < 1} onClick={() => turn(-1)} />
            <Text size="xs">
              Page {page} of {pageCount}
            </Text>
            <Tool
              label="Next page"
              icon={IconChevronRight}
              off={!numbers[place + 1]}
              onClick={() => turn(1)}
            />
          </Group>
        )}
        {!query.data?.grid && (
          <>
            <Tool label="Zoom out" icon={IconZoomOut} off={zoom === ZOOMS[0]} onClick={() => zoomBy(-1)} />
            <Button
              variant="subtle"
              color="gray"
              size="compact-xs"
              w={52}
              fw={500}
              title="Fit the width"
              onClick={() => setZoom(1)}
            >
              {zoom * 100}%
            </Button>
            <Tool label="Zoom in" icon={IconZoomIn} off={zoom === ZOOMS.at(-1)} onClick={() => zoomBy(1)} />
          </>
        )}
      </Group>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section className={classes.scroll} aria-label={`Page ${page}`} tabIndex={0}>
        <QueryState query={query}>
          {(shown) =>
            shown.grid ? (
              <Grid page={shown} onPick={onPick} />
            ) : (
              <Sheet key={page} page={shown} image={image} zoom={zoom} {...marking} />
            )
          }
        </QueryState>
      </section>
    </div>
  );
}

interface ToolProps {
  label: string;
  icon: Icon;
  off: boolean;
  onClick: () => void;
}

function Tool({ label, icon: Picture, off, onClick }: ToolProps) {
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      aria-label={label}
      title={label}
      disabled={off}
      bg={off ? 'none' : undefined}
      onMouseDown={(event) => event.preventDefault()}
      onClick={onClick}
    >
      <Picture size={16} />
    </ActionIcon>
  );
}
