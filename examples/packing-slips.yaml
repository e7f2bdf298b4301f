# Collects the packing slips of each purchase order. The invoice is checked against them, and closes the order.
#
#   sheaf run examples/packing-slips.yaml examples/documents/deliveries
sheaf: 1
name: packing-slips
description: Checks the quantity billed against the quantity delivered.

stores:
  packing-slips:
    description: The slips of each open purchase order.
    schema:
      type: object
      properties:
        quantity: { type: number }
      required: [quantity]

# One document at a time, so that no slip arrives between the invoice's total and its delete.
concurrency: { limit: 1 }

nodes:
  upload:
    type: upload

  read:
    type: extract
    after: upload
    config: { schema: packingSlip }

  kind:
    type: switch
    after: read
    config:
      cases:
        - { name: slip, condition: 'payload.documentType == "packing_slip"' }
        - { name: invoice, condition: 'payload.documentType == "invoice"' }

  keepSlip:
    type: store
    after: kind.slip
    config:
      mode: set
      store: packing-slips
      key: "{{ read.payload.poNumber | normalize }}"
      # A slip that is sent again has the same number, and replaces the first.
      entryId: "{{ read.payload.deliveryNumber }}"
      value:
        quantity: "{{ read.payload.totalQuantity }}"

  slipKept:
    type: variable
    after: keepSlip
    config:
      values:
        order: "{{ read.payload.poNumber }}"
        slip: "{{ read.payload.deliveryNumber }}"
        quantity: "{{ read.payload.totalQuantity }}"

  delivered:
    type: store
    after: kind.invoice
    config:
      mode: get
      store: packing-slips
      key: "{{ read.payload.poNumber | normalize }}"
      operation: aggregate
      function: total
      valuePath: quantity

  agrees:
    type: if
    after: delivered
    config:
      condition: 'delivered.metadata.store.found && delivered.payload == (read.payload.lines | sumBy: "quantity")'

  close:
    type: store
    after: agrees.true
    config:
      mode: delete
      store: packing-slips
      key: "{{ delivered.metadata.store.key }}"
      target: all

  invoiceChecked:
    type: variable
    after: [close, agrees.false]
    config:
      values:
        order: "{{ read.payload.poNumber }}"
        slips: "{{ delivered.metadata.store.count }}"
        delivered: "{{ delivered.payload }}"
        billed: '{{ read.payload.lines | sumBy: "quantity" }}'
        closed: "{{ close.success == true }}"

  passedOver:
    type: variable
    after: kind.fallback
    config:
      values:
        passedOver: This is neither a packing slip nor an invoice.
