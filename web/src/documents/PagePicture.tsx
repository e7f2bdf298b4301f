import { Pagination, Text } from '@mantine/core';
import { useState } from 'react';
import { urlOf } from '../../../src/api/client.js';
import { useApi } from '../api/queries.js';
import { QueryState } from '../ui/QueryState.js';
import classes from './PagePicture.module.css';

interface Highlight {
  id: string;
  page: number;
  box: number[];
  tone?: 'verified' | 'doubtful';
}

interface Props {
  documentId: string;
  pageCount: number;
  pages?: number[];
  reading?: string;
  highlights: Highlight[];
  selectedId?: string;
  onSelect?: (id: string) => void;
}

const PADDING = 2;
const reveal = (element: Element | null) => void element?.scrollIntoView({ block: 'nearest' });

/** One page at a time, with a box round each highlight. Choosing a highlight turns to its page. */
export function PageViewer({
  documentId,
  pageCount,
  pages,
  reading,
  highlights,
  selectedId,
  onSelect,
}: Props) {
  const numbers = pages ?? Array.from({ length: pageCount }, (_, index) => index + 1);
  const [turned, setTurned] = useState<{ page?: number; from?: string }>({});
  const selectedPage = highlights.find(({ id }) => id === selectedId)?.page;
  const page = (turned.from === selectedId ? turned.page : selectedPage) ?? numbers[0] ?? 1;
  const params = { id: documentId, page };
  const query = useApi('getDocumentPage', { params, query: { reading } });

  const mark = (
    { id, tone, box: [left = 0, top = 0, right = 0, bottom = 0] }: Highlight,
    width: number,
    height: number,
  ) => (
    <button
      key={id}
      type="button"
      ref={id === selectedId ? reveal : undefined}
      className={classes.mark}
      aria-label={id}
      aria-pressed={id === selectedId}
      data-highlight={id}
      data-tone={tone}
      onClick={() => onSelect?.(id)}
      style={{
        left: `calc(${(left / width) * 100}% - ${PADDING}px)`,
        top: `calc(${(top / height) * 100}% - ${PADDING}px)`,
        right: `calc(${(1 - right / width) * 100}% - ${PADDING}px)`,
        bottom: `calc(${(1 - bottom / height) * 100}% - ${PADDING}px)`,
      }}
    />
  );

  return (
    <div className={classes.viewer}>
      {numbers.length > 1 && (
        <Pagination
          size="sm"
          p={6}
          withControls={false}
          total={numbers.length}
          value={numbers.indexOf(page) + 1}
          onChange={(place) => setTurned({ page: numbers[place - 1], from: selectedId })}
        />
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section className={classes.scroll} aria-label={`Page ${page}`} tabIndex={0}>
        <QueryState query={query}>
          {({ width, height, grid }) =>
            grid ? (
              <Text p="md" size="sm" c="dimmed">
                A spreadsheet has no page to show. Download it to see its cells.
              </Text>
            ) : (
              <div className={classes.sheet} style={{ aspectRatio: width / height }}>
                <img
                  key={page}
                  src={urlOf('getPageImage', { params, query: { reading, width: 1600 } })}
                  alt=""
                  width="100%"
                />
                {highlights.filter((one) => one.page === page).map((one) => mark(one, width, height))}
              </div>
            )
          }
        </QueryState>
      </section>
    </div>
  );
}
