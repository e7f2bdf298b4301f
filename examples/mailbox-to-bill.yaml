# Takes invoices that have no purchase order from the mail to the ledger.
# It calls check-invoice.yaml and post-bill.yaml.
sheaf: 1
name: mailbox-to-bill
description: Checks each mailed invoice, has it coded and approved, and posts it once.

nodes:
  upload:
    type: upload

  # Mail to the workflow's own address. Add a connection here to read an IMAP mailbox instead.
  mailbox:
    type: email

  check:
    type: callWorkflow
    after: [upload, mailbox]
    config: { workflow: check-invoice }

  passed:
    type: if
    after: check
    config: { condition: payload.approved }

  post:
    type: callWorkflow
    after: passed.true
    config: { workflow: post-bill, input: "{{ payload.invoice }}" }

output:
  invoice: "{{ check.payload.invoice.invoiceNumber }}"
  posted: "{{ post.payload.posted ?? false }}"
  recordId: "{{ post.payload.recordId ?? null }}"
