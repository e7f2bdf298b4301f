# Takes the invoices that mixed-scan.yaml finds. Add your own steps after `check`.
sheaf: 1
name: scanned-invoice
description: Reads an invoice that was cut from a scanned stack.

nodes:
  forwarded:
    type: forward

  read:
    type: extract
    after: forwarded
    config: { schema: invoice }

  # A statement or a reminder also prints invoice numbers, and must not be paid.
  check:
    type: review
    after: read
    config:
      when:
        { condition: "read.payload.documentType == 'statement' || read.payload.documentType == 'reminder'" }
      instructions: This seems to be a statement or a reminder. Approve it only if it is an invoice.

output:
  vendor: "{{ read.payload.vendorName }}"
  invoice: "{{ read.payload.invoiceNumber }}"
  total: "{{ read.payload.total }}"
