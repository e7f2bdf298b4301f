# Takes the invoices that mixed-scan.yaml finds. Add your own steps after `read`.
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

output:
  vendor: "{{ read.payload.vendorName }}"
  invoice: "{{ read.payload.invoiceNumber }}"
  total: "{{ read.payload.total }}"
