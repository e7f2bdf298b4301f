// English, German, French, Dutch, Spanish, Italian and Portuguese, in lower case and without accents.

const MONTH_NAMES = [
  'january januar janner janvier januari enero gennaio janeiro',
  'february februar feber fevrier februari febrero febbraio fevereiro',
  'march marz maerz mrz mars maart mrt marzo marco',
  'april avril abril aprile',
  'may mai mei mayo maggio maio',
  'june juni juin junio giugno junho',
  'july juli juillet julio luglio julho',
  'august aout augustus agosto',
  'september septembre septiembre setiembre settembre setembro',
  'october oktober octobre octubre ottobre outubro',
  'november novembre noviembre novembro',
  'december dezember decembre diciembre dicembre dezembro',
];

const WEEKDAY_NAMES = [
  'monday tuesday wednesday thursday friday saturday sunday',
  'montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag',
  'lundi mardi mercredi jeudi vendredi samedi dimanche',
  'maandag dinsdag woensdag donderdag vrijdag zaterdag zondag',
  'lunes martes miercoles jueves viernes sabado domingo',
  'lunedi martedi mercoledi giovedi venerdi sabato domenica',
  'segunda terca quarta quinta sexta',
];

/** Each name in full, and cut short at any length from `shortest`. */
function spellings(names: string, shortest: number): string[] {
  return names
    .split(' ')
    .flatMap((name) =>
      Array.from({ length: name.length - shortest + 1 }, (_, extra) => name.slice(0, shortest + extra)),
    );
}

function monthsBySpelling(): Map<string, number> {
  const months = new Map<string, number>();
  for (const [index, names] of MONTH_NAMES.entries()) {
    for (const spelling of spellings(names, 3)) months.set(spelling, index + 1);
  }
  // The one beginning that two months share: juin and juillet.
  months.delete('jui');
  return months;
}

export const MONTHS: ReadonlyMap<string, number> = monthsBySpelling();

export const WEEKDAYS: ReadonlySet<string> = new Set(WEEKDAY_NAMES.flatMap((names) => spellings(names, 2)));

/** Ordinal endings, and the small words between the parts of a date. */
export const FILLERS: ReadonlySet<string> = new Set(
  'st nd rd th er e o ste ter the of on am den der le op de del el il'.split(' '),
);
