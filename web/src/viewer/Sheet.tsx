import { Alert, Loader } from '@mantine/core';
import { useEffect, useRef, useState } from 'react';
import type { DocumentPage } from '../../../src/api/documents.js';
import { type Pick, placed } from './geometry.js';
import classes from './Viewer.module.css';
import { WordLayer } from './WordLayer.js';

export interface Highlight {
  id: string;
  page: number;
  box: number[];
  tone?: 'verified' | 'doubtful' | 'changed';
}

export interface Marking {
  highlights: Highlight[];
  selectedId?: string;
  onSelect?: (id: string) => void;
  /** While this is given, a click takes the words under it instead of choosing a highlight. */
  onPick?: (pick: Pick) => void;
}

interface Props extends Marking {
  page: DocumentPage;
  image: string;
  zoom: number;
}

export function Sheet({ page, image, zoom, highlights, selectedId, onSelect, onPick }: Props) {
  const [picture, setPicture] = useState<'loading' | 'shown' | 'failed'>('loading');
  const selected = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    selected.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [selectedId, zoom]);

  if (picture === 'failed') {
    return <Alert color="red">This page could not be drawn. Reload, or download the file.</Alert>;
  }
  return (
    <div
      className={classes.sheet}
      aria-busy={picture === 'loading'}
      style={{ aspectRatio: page.width / page.height, width: `calc(min(100%, 1000px) * ${zoom})` }}
    >
      {picture === 'loading' && <Loader className={classes.loader} color="gray.6" size="sm" />}
      <img
        src={image}
        alt=""
        draggable={false}
        onLoad={() => setPicture('shown')}
        onError={() => setPicture('failed')}
      />
      {highlights
        .filter((highlight) => highlight.page === page.number)
        .map(({ id, tone, box }) => (
          <button
            key={id}
            type="button"
            ref={id === selectedId ? selected : undefined}
            className={classes.mark}
            // The keyboard reaches each box through its field.
            tabIndex={-1}
            aria-label={id}
            aria-pressed={id === selectedId}
            data-highlight={id}
            data-tone={tone}
            onClick={() => onSelect?.(id)}
            style={placed(box, page)}
          />
        ))}
      {onPick && <WordLayer page={page} onPick={onPick} />}
    </div>
  );
}
