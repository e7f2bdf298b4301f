import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { layerProblems } from '../scripts/check-layers.js';
import { temporaryFolder } from './support/sandbox.js';

test('the layer check finds imports upwards and sideways, cycles, and Node in browser code', () => {
  const root = temporaryFolder();
  const files = {
    'src/core/a.ts': "import fs from 'node:fs';\nimport { b } from './b.js';",
    'src/core/b.ts': "import {\n  a,\n} from './a.js';",
    'src/db/up.ts': "const later = () => import('../engine/fine.js');",
    'src/net/side.ts': "import type { Up } from '../db/up.js';",
    'src/engine/fine.ts': "import { a } from '../core/a.js';",
    'src/utils/stray.ts': '',
    'web/src/page.tsx':
      "import { a } from '../../src/core/a.js';\nimport { side } from '../../src/net/side.js';",
  };
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  }
  expect(
    layerProblems(root)
      .map((problem) => problem.split(' ').slice(0, 2).join(' '))
      .sort(),
  ).toEqual([
    expect.stringMatching(/^cycle: src\/core/),
    'src/core/a.ts runs',
    'src/db/up.ts imports',
    'src/net/side.ts imports',
    'src/utils/stray.ts is',
    'web/src/page.tsx imports',
  ]);
});
