import { Loader, Tooltip } from '@mantine/core';
import {
  IconAlertTriangleFilled,
  IconBan,
  IconCircleCheckFilled,
  IconCircleXFilled,
  IconHourglass,
  IconPinFilled,
  IconPlayerSkipForward,
} from '@tabler/icons-react';
import { Handle, Position } from '@xyflow/react';
import type { ReactNode } from 'react';
import { DEFAULT_PORT, ERROR_PORT } from '../../../../src/definition/file.js';
import { sentence } from '../../ui/format.js';
import { statusColor } from '../../ui/StatusBadge.js';
import { CARD } from '../model/layout.js';
import { type CardData, portOffset } from './elements.js';
import classes from './Node.module.css';
import { NodeIcon } from './NodeIcon.js';

interface Props {
  name: string;
  data: CardData;
  /** In place of the name. */
  title?: ReactNode;
  /** Without this the ports only show. */
  onPort?: (port: string) => void;
  children?: ReactNode;
}

export function NodeCard({ name, data, title, onPort, children }: Props) {
  const isLoop = data.bodySize !== undefined;
  return (
    <div
      className={classes.card}
      data-loop={isLoop || undefined}
      data-status={data.status}
      data-idle={data.disabled || data.status === 'skipped' || undefined}
      data-invalid={data.problems.length > 0 || undefined}
    >
      <div className={classes.head} style={{ height: CARD.height - 2 }}>
        <NodeIcon type={data.type} />
        <div className={classes.words}>
          {title ?? <div className={classes.name}>{name}</div>}
          <div className={classes.caption}>{data.disabled ? `Disabled · ${data.caption}` : data.caption}</div>
        </div>
        <Marks data={data} />
      </div>
      {data.bodySize === 0 && <div className={classes.emptyBody}>Add or drop the nodes to repeat</div>}
      <Ports data={data} onPort={onPort} />
      {children}
    </div>
  );
}

function Ports({ data: { ports, hasInput, inLoop }, onPort }: Pick<Props, 'data' | 'onPort'>) {
  const source = (id: string) =>
    ({ id, type: 'source', isConnectable: onPort !== undefined, onClick: () => onPort?.(id) }) as const;
  return (
    <>
      {hasInput && <Handle type="target" position={Position.Top} isConnectableStart={false} />}
      {ports.map((port, index) => (
        <Handle
          key={port}
          {...source(port)}
          position={Position.Bottom}
          style={{ left: `${portOffset(index, ports.length) * 100}%` }}
        >
          {port !== DEFAULT_PORT && (
            <span className={classes.port} title={port}>
              {port}
            </span>
          )}
        </Handle>
      ))}
      {!inLoop && (
        <Handle {...source(ERROR_PORT)} position={Position.Right} style={{ top: CARD.height / 2 - 1 }}>
          <span className={classes.errorPort}>{ERROR_PORT}</span>
        </Handle>
      )}
    </>
  );
}

const STATUS_ICONS = {
  completed: IconCircleCheckFilled,
  failed: IconCircleXFilled,
  waiting: IconHourglass,
  skipped: IconPlayerSkipForward,
  cancelled: IconBan,
};

function Marks({ data: { mocked, problems, status } }: { data: CardData }) {
  const Status = status && status !== 'running' && STATUS_ICONS[status];
  return (
    <>
      {mocked && <IconPinFilled size={16} color="var(--mantine-color-violet-text)" title="Has a mock" />}
      {problems.length > 0 && (
        <Tooltip label={problems.join('\n')} multiline maw={340} style={{ whiteSpace: 'pre-line' }}>
          <IconAlertTriangleFilled size={18} color="var(--mantine-color-error)" aria-hidden />
        </Tooltip>
      )}
      {status === 'running' && <Loader size={16} color="blue" />}
      {Status && (
        <Status
          size={18}
          color={`var(--mantine-color-${statusColor(status)}-text)`}
          title={sentence(status)}
        />
      )}
    </>
  );
}
