const FORMS = [
  String.raw`g?GmbH(?: ?(?:&|und|\+) ?Co\.?(?: ?KG(?:aA)?)?)?|GMBH|mbH|AG(?: & Co\.? KG)?|KG|KGaA|OHG|GbR|UG(?: \(haftungsbeschränkt\))?|e\. ?[KV]\.|eG|SE`,
  String.raw`(?:(?:Pvt|PVT|Pty|PTY|Pte|PTE|Co|CO)\.?,? ?|\(Pty\) |Private |PRIVATE )?(?:Ltd|LTD|ltd|Limited|LIMITED)`,
  String.raw`Inc|INC|Incorporated|L\.?L\.?C|LLP|L\.P|PLC|plc|Corp|CORP|Corporation|CORPORATION|Company|& Co|Co\.|PBC`,
  '(?:SDN|Sdn)[. ]*(?:BHD|Bhd)|BHD|Bhd|BERHAD|Berhad|S/?B|PLT',
  String.raw`S\.?A\.?R\.?L|S\.? ?[àa] ?r\.?l|S\.?A\.?S\.?U?|EURL|SNC|SPRL|S\.?A\.?U?(?: de C\.?V)?|S\.?L\.?U?`,
  String.raw`B\.?V|N\.?V|b\.v|BVBA|V\.?O\.?F|S\.?[Rr]\.?[Ll]\.?s?|s\.r\.l|S\.?[Pp]\.?A|s\.p\.a|Lda|LDA|Ltda|LTDA|EIRELI`,
  String.raw`AB|A/S|ApS|ASA?|Oyj?|OÜ|UAB|[Ss]p\. z o\. ?o|s\.r\.o|d\.o\.o|Kft|Zrt|K\.K|FZE|FZCO|בע"מ`,
];

/** What ends a company's registered name. */
export const LEGAL_FORM = new RegExp(
  String.raw`(?<=[\p{L}\d).][ ,.] ?)(?:${FORMS.join('|')})(?![\p{L}\d]|-\p{L}|(?<!\p{L}{4})-)\.?`,
  'gu',
);
