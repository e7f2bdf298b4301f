const FORMS = [
  String.raw`g?GmbH(?: ?(?:&|und|\+) ?Co\.?(?: ?KG(?:aA)?)?)?|GMBH|Ges\.? ?m\.?b\.?H|e\.U|eGen|mbH|AG(?: & Co\.? KG)?|KG|KGaA|OHG|GbR|UG(?: \(haftungsbeschränkt\))?|e\. ?[KV]\.|eG|SE`,
  String.raw`(?:(?:Pvt|PVT|Pty|PTY|Pte|PTE|Co|CO)\.?,? ?|\(Pty\) |Private |PRIVATE )?(?:Ltd|LTD|ltd|Limited|LIMITED)`,
  String.raw`Inc|INC|Incorporated|L\.?L\.?C|LLP|L\.P|PLC|plc|Corp|CORP|Corporation|CORPORATION|Company|& Co|Co\.|PBC|PLLC|P\.C|W\.L\.L|CIC`,
  '(?:SDN|Sdn)[. ]*(?:BHD|Bhd)|BHD|Bhd|BERHAD|Berhad|S/?B|PLT',
  String.raw`S\.?A\.?R\.?L|S\.? ?[àa] ?r\.?l|S\.?A\.?S\.?U?|EURL|SNC|SPRL|S\.?A\.?U?(?: de C\.?V)?|S\.?L\.?U?`,
  String.raw`B\.?V|N\.?V|b\.v|BVBA|V\.?O\.?F|S\.?[Rr]\.?[Ll]\.?s?|s\.r\.l|S\.?[Pp]\.?A|s\.p\.a|(?:Unipessoal,? )?Lda|LDA|C\.B|S\.?n\.?c|S\.a\.s|(?:SOC|Soc|S)\. ?(?:COOP|Coop)|Ltda|LTDA|EIRELI`,
  String.raw`AB|A/S|ApS|ASA?|Oyj?|OÜ|UAB|[Ss]p\. z o\. ?o|s\.r\.o|a\.s|A\.Ş|d\.o\.o|Kft|Zrt|K\.K|FZE|FZCO|בע"מ`,
];

/** What ends a company's registered name. */
export const LEGAL_FORM = new RegExp(
  String.raw`(?<=[\p{L}\d).][ ,.] ?)(?:${FORMS.join('|')})(?![\p{L}\d]|-\p{L}|(?<!\p{L}{4})-)\.?`,
  'gu',
);

/** The last line of a name that wraps. */
export const ONLY_FORM = new RegExp(String.raw`^(?:${FORMS.join('|')})\.?$`, 'u');

/** In some countries the form comes first. The group is the name without it. */
export const LEADING_FORM =
  /^(?:SARL|SASU?|EURL|SCOP|SCI|SELARL|GAEC|EARL|UAB|SIA|OOO|PT\.?) (\p{Lu}[\p{L}'’&.-]*(?: (?:d[eu]s? |l[ae]s? |& )?\p{Lu}[\p{L}'’&.-]*)*)/u;
