# Cuts a scanned stack into its documents, and hands each invoice and each packing slip to its own workflow.
#
#   sheaf apply examples/scanned-invoice.yaml examples/scanned-slip.yaml
#   sheaf run examples/mixed-scan.yaml examples/documents/scans
sheaf: 1
name: mixed-scan
description: Cuts a scanned stack into separate invoices and packing slips, and forwards each to its own workflow.

nodes:
  upload:
    type: upload

  printed:
    type: filter
    after: upload
    config: { mode: drop, blank: true }

  # From here on, each document of the stack has a child run of its own.
  each:
    type: split
    after: printed
    config: { auto: true }

  # An invoice may name a packing slip, so it is asked for first.
  kind:
    type: classify
    after: each
    config:
      classes:
        - name: invoice
          rules:
            - matches: '(?i)invoice (number|no\b|#|date)'
        - name: slip
          rules:
            - contains: packing slip
            - contains: delivery note

  toInvoices:
    type: forwardOutput
    after: kind.invoice
    config: { workflow: scanned-invoice }

  toSlips:
    type: forwardOutput
    after: kind.slip
    config: { workflow: scanned-slip }

  unknown:
    type: review
    after: kind.other
    config:
      instructions: These pages are neither an invoice nor a packing slip. Please pass them on by hand.
