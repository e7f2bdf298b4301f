import classes from './Node.module.css';
import { lookOf } from './node-look.js';

export function NodeIcon({ type, size = 34 }: { type: string; size?: number }) {
  const { icon: Picture, color } = lookOf(type);
  const style = {
    width: size,
    height: size,
    color: `var(--mantine-color-${color}-light-color)`,
    background: `var(--mantine-color-${color}-light)`,
  };
  return (
    <span className={classes.icon} style={style}>
      <Picture size={size * 0.6} stroke={1.7} aria-hidden />
    </span>
  );
}
