import {
  type Icon,
  IconArrowBackUp,
  IconArrowForwardUp,
  IconArrowMerge,
  IconArrowsSplit,
  IconArrowsSplit2,
  IconBox,
  IconBuildingBank,
  IconCategory,
  IconChecklist,
  IconCirclesRelation,
  IconClock,
  IconCut,
  IconDatabase,
  IconDatabaseExport,
  IconDatabaseImport,
  IconDownload,
  IconFileSearch,
  IconFileText,
  IconFilter,
  IconHourglass,
  IconLink,
  IconLogin2,
  IconMail,
  IconMailForward,
  IconRefresh,
  IconRepeat,
  IconScale,
  IconSend,
  IconSparkles,
  IconSubtask,
  IconTransform,
  IconUpload,
  IconUserCheck,
  IconVariable,
  IconWebhook,
  IconWorld,
} from '@tabler/icons-react';

export interface Look {
  icon: Icon;
  color: string;
}

const ICONS_BY_COLOR: Record<string, Record<string, Icon>> = {
  green: {
    upload: IconUpload,
    webhook: IconWebhook,
    email: IconMail,
    forward: IconLogin2,
    schedule: IconClock,
  },
  violet: {
    parse: IconFileText,
    extract: IconFileSearch,
    classify: IconCategory,
    filter: IconFilter,
    split: IconCut,
    prompt: IconSparkles,
  },
  cyan: { store: IconDatabase, getFromStore: IconDatabaseExport, saveToStore: IconDatabaseImport },
  orange: {
    if: IconArrowsSplit2,
    switch: IconArrowsSplit,
    merge: IconArrowMerge,
    loop: IconRepeat,
    loopUntil: IconRefresh,
    wait: IconHourglass,
    review: IconUserCheck,
    correlate: IconCirclesRelation,
    callWorkflow: IconSubtask,
    retryFrom: IconArrowBackUp,
  },
  blue: {
    variable: IconVariable,
    transform: IconTransform,
    validation: IconChecklist,
    reconcile: IconScale,
    match: IconLink,
    http: IconWorld,
    quickbooks: IconBuildingBank,
    businessCentral: IconBuildingBank,
  },
  grape: {
    callback: IconSend,
    emailOutput: IconMailForward,
    forwardOutput: IconArrowForwardUp,
    download: IconDownload,
  },
};

const LOOKS = new Map(
  Object.entries(ICONS_BY_COLOR).flatMap(([color, icons]) =>
    Object.entries(icons).map(([type, icon]): [string, Look] => [type, { icon, color }]),
  ),
);

export function lookOf(type: string): Look {
  return LOOKS.get(type) ?? { icon: IconBox, color: 'gray' };
}
