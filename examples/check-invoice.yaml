# Reads an invoice, and asks a person if it was seen before or its bank details are not those on record.
# Other workflows call it, and get {approved, invoice}.
#
#   sheaf apply examples/check-invoice.yaml
#   sheaf store import vendor-accounts examples/documents/vendor-accounts.csv --key-column vendor
#   sheaf run examples/check-invoice.yaml examples/documents/checks
sheaf: 1
name: check-invoice
description: Stops duplicate invoices and changed bank details.

stores:
  invoices-seen:
    description: The first document that came with each vendor's invoice number.
    schema:
      type: object
      properties:
        documentId: { type: string }
        fileName: { type: string }
        seenAt: { type: string, format: date-time }
      required: [documentId]
  vendor-accounts:
    description: The bank accounts that a person has confirmed for each vendor.
    schema:
      type: object
      properties:
        account: { type: string }
        confirmedBy: { type: string }
      required: [account]

nodes:
  upload:
    type: upload

  called:
    type: forward

  read:
    type: extract
    after: [upload, called]
    config: { schema: invoice }

  invoice:
    type: review
    after: read
    config:
      when:
        - unverified
        - condition: '!(["invoice", "credit_note"] | contains: payload.documentType)'
          message: This does not look like an invoice or a credit note.
        - { condition: payload.lines.length == 0, message: No lines were found on it. }
      paths: [vendorName, invoiceNumber, invoiceDate, currency, total, "lines[*].amount"]
      fields:
        - { path: documentType, options: [invoice, credit_note], required: true }
        - { path: vendorName, required: true }
        - { path: invoiceNumber, required: true }
        - { path: invoiceDate, required: true }
        - { path: total, required: true }
      instructions: Check the doubtful fields against the page.

  identity:
    type: variable
    after: invoice
    config:
      values:
        vendor: "{{ payload.vendorName | normalize | slice: 0, 100 }}"
        number: "{{ payload.invoiceNumber | normalize | slice: 0, 100 }}"
        accounts: >-
          {{ (payload.bankAccounts | map: "iban") + (payload.bankAccounts | map: "accountNumber")
          | where: "" | unique | default: [] }}

  # Of two copies that arrive together, only one can insert.
  first:
    type: saveToStore
    after: identity
    config:
      store: invoices-seen
      mode: insert
      key: "{{ payload.vendor }}/{{ invoice.payload.documentType }}/{{ payload.number }}"
      data: { documentId: "{{ document.id }}", fileName: "{{ document.name }}", seenAt: "{{ now }}" }

  onRecord:
    type: store
    after: first
    config:
      { mode: get, store: vendor-accounts, key: "{{ identity.payload.vendor }}", operation: lastN, n: 100 }

  unknown:
    type: variable
    after: onRecord
    config:
      values:
        accounts: '{{ identity.payload.accounts | where: "", "not in", (payload | map: "account") }}'

  decision:
    type: review
    after: unknown
    config:
      data: "{{ invoice.payload }}"
      editable: []
      when:
        - condition: first.payload.data.documentId != document.id
          message: >-
            Possible duplicate: {{ invoice.payload.invoiceNumber }} already came on
            {{ first.payload.data.seenAt | formatDate: "D MMMM YYYY" }}, as {{ first.payload.data.fileName }}.
        - condition: payload.accounts.length > 0 && onRecord.payload.length > 0
          message: >-
            The bank details have changed: the invoice gives {{ payload.accounts | join }},
            and the record has {{ onRecord.payload | map: "account" | join }}.
        - condition: payload.accounts.length > 0 && onRecord.payload.length == 0
          message: "No bank details are on record for this vendor yet. The invoice gives {{ payload.accounts | join }}."
      instructions: >-
        Reject a duplicate. Confirm any new bank details with the vendor, on a number that you already have:
        approving puts them on record.

  eachAccount:
    type: loop
    after: decision
    config: { source: unknown.payload.accounts }
    body:
      confirm:
        type: store
        config:
          mode: set
          store: vendor-accounts
          key: "{{ identity.payload.vendor }}"
          entryId: "{{ payload.item }}"
          value: { account: "{{ payload.item }}", confirmedBy: "{{ decision.metadata.review.by }}" }

  rejected:
    type: variable
    after: [invoice.rejected, decision.rejected]
    config:
      values:
        note: "{{ decision.metadata.review.note ?? invoice.metadata.review.note }}"

output:
  approved: "{{ eachAccount.success == true }}"
  invoice: "{{ invoice.payload }}"
