import { type CSSVariablesResolver, createTheme, DEFAULT_THEME } from '@mantine/core';

/** Mantine's own shades of these fall short of 4.5:1, as text on white and as a ground for white text. */
const DEEP_SHADES = {
  red: '#b42323',
  orange: '#a8400a',
  yellow: '#855400',
  green: '#1d6b30',
  teal: '#076b4d',
  cyan: '#0a6676',
  blue: '#1760a5',
  indigo: '#364fc7',
  violet: '#5f3dc4',
  grape: '#862e9c',
  gray: '#495057',
};

const closeButtonProps = { 'aria-label': 'Close' };

export const theme = createTheme({
  primaryColor: 'indigo',
  primaryShade: 8,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  headings: {
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.5rem' }, h2: { fontSize: '1.0625rem' }, h3: { fontSize: '0.9375rem' } },
  },
  colors: {
    dark: [
      '#dfe2e8',
      '#bfc4ce',
      '#a0a7b5',
      '#6d7483',
      '#383d49',
      '#2e323c',
      '#252931',
      '#1c1f26',
      '#15171c',
      '#0f1115',
    ],
  },
  components: {
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600 } },
    Card: { defaultProps: { withBorder: true, bg: 'var(--surface)' } },
    Drawer: { defaultProps: { closeButtonProps } },
    Menu: { defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false } },
    Modal: { defaultProps: { closeButtonProps }, styles: { title: { fontWeight: 600 } } },
    Notification: { defaultProps: { closeButtonProps, withBorder: true } },
    Select: { defaultProps: { clearButtonProps: { 'aria-label': 'Clear' } } },
    Tooltip: { defaultProps: { openDelay: 300, withArrow: true } },
  },
});

export const colorVariables: CSSVariablesResolver = () => {
  const light: Record<string, string> = {
    '--surface': '#ffffff',
    '--canvas': '#f6f7f9',
    '--line': '#e1e4e9',
    '--mantine-color-text': '#1a1d24',
    '--mantine-color-dimmed': '#59616e',
    '--mantine-color-placeholder': '#6b7380',
    '--mantine-color-error': DEEP_SHADES.red,
    '--mantine-color-anchor': DEEP_SHADES.indigo,
  };
  const dark: Record<string, string> = {
    '--surface': 'var(--mantine-color-dark-7)',
    '--canvas': 'var(--mantine-color-dark-8)',
    '--line': 'var(--mantine-color-dark-5)',
    '--mantine-color-placeholder': '#9199a8',
    '--mantine-color-error': 'var(--mantine-color-red-4)',
    '--mantine-color-anchor': 'var(--mantine-color-indigo-3)',
  };
  for (const [name, deep] of Object.entries(DEEP_SHADES)) {
    const color = `--mantine-color-${name}`;
    const [pale, middle] = [3, 6].map((shade) => DEFAULT_THEME.colors[name]?.[shade]);
    Object.assign(light, tints(color, deep, `${middle}`), fills(color, deep));
    Object.assign(dark, tints(color, `${pale}`, `${middle}`), fills(color, deep));
  }
  // A red menu item takes this very shade for its text, whatever the theme says.
  light['--mantine-color-red-6'] = DEEP_SHADES.red;
  dark['--mantine-color-red-6'] = 'var(--mantine-color-red-3)';
  return { variables: {}, light, dark };
};

function tints(color: string, text: string, ground: string) {
  return {
    [`${color}-text`]: text,
    [`${color}-outline`]: text,
    [`${color}-light-color`]: text,
    [`${color}-light`]: `${ground}1f`,
    [`${color}-light-hover`]: `${ground}2b`,
  };
}

function fills(color: string, deep: string) {
  return { [`${color}-filled`]: deep, [`${color}-filled-hover`]: `color-mix(in srgb, ${deep} 88%, black)` };
}
