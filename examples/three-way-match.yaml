# Orders, packing slips and invoices come in any order. An invoice waits until its goods have been delivered, is
# compared with the order and the slips, and is posted. The last invoice of an order closes it.
# It calls check-invoice.yaml and post-bill.yaml, and needs a connection named "accounting".
sheaf: 1
name: three-way-match
description: Matches order, slips and invoice, posts the bill once, and closes the order.

stores:
  billed-lines:
    description: What each invoice bills against its order, from when it arrives unless it is rejected.
    schema:
      type: object
      properties:
        lines: { type: array }
        posted: { type: boolean }
      required: [lines]

nodes:
  upload:
    type: upload

  mailbox:
    type: email

  read:
    type: extract
    after: [upload, mailbox]
    config: { schema: invoice }

  kind:
    type: switch
    after: read
    config:
      cases:
        - { name: order, condition: 'payload.documentType == "purchase_order"' }
        - { name: slip, condition: 'payload.documentType == "packing_slip"' }

  readOrder:
    type: extract
    after: kind.order
    config: { schema: purchaseOrder }

  readSlip:
    type: extract
    after: kind.slip
    config: { schema: packingSlip }

  paper:
    type: review
    after: [readOrder, readSlip]
    config:
      when:
        - { condition: "!(payload.poNumber | normalize)", message: It names no purchase order. }
        - { condition: payload.lines.length == 0, message: No lines were found on it. }
      fields: [{ path: poNumber, required: true }]

  # An order or a slip is left here for its invoices. One that is sent again under its number replaces the first.
  keep:
    type: correlate
    after: paper
    config:
      key: "{{ payload.poNumber | normalize }}"
      role: '{{ readOrder.success ? "order" : "slip" }}'
      id: "{{ (readOrder.success ? payload.poNumber : payload.deliveryNumber ?? document.sha256) | normalize }}"
      roles: [order, slip, invoice]
      many: [slip]

  check:
    type: callWorkflow
    after: kind.fallback
    config: { workflow: check-invoice }

  route:
    type: switch
    after: check
    config:
      cases:
        - { name: stopped, condition: "!payload.approved" }
        - { name: credit, condition: 'payload.invoice.documentType == "credit_note"' }

  postCredit:
    type: callWorkflow
    after: route.credit
    config: { workflow: post-bill, input: "{{ payload.invoice }}" }

  invoice:
    type: review
    after: route.fallback
    config:
      data: "{{ payload.invoice }}"
      when:
        condition: "!(payload.invoice.poNumber | normalize)"
        message: The invoice names no purchase order.
      editable: []
      fields: [{ path: poNumber, required: true }]

  # The invoice stakes its claim first and then reads the others, so two invoices never count the same delivery.
  claim:
    type: store
    after: invoice
    config:
      mode: set
      store: billed-lines
      key: "{{ payload.poNumber | normalize }}"
      entryId: "{{ document.sha256 }}"
      value: { lines: "{{ payload.lines }}", posted: false }

  claims:
    type: store
    after: claim
    config:
      { mode: get, store: billed-lines, key: "{{ claim.metadata.store.key }}", operation: lastN, n: 1000 }

  billedBefore:
    type: variable
    after: claims
    config:
      values:
        lines: '{{ payload | where: "entryId", "!=", claim.metadata.store.entryId | map: "lines" | flatten }}'

  gather:
    type: correlate
    after: billedBefore
    config:
      key: "{{ claim.metadata.store.key }}"
      role: invoice
      roles: [order, slip, invoice]
      many: [slip]
      # All that it bills has been delivered, or it bills what is not on order and no delivery could help.
      until: >-
        (invoice.payload.lines
        | outstanding: (payload.slip | map: "lines" | outstanding: billedBefore.payload.lines)).length == 0
        || (invoice.payload.lines
        | outstanding: (payload.order.lines | outstanding: billedBefore.payload.lines)).length > 0
      keepDays: 365
      timeoutSeconds: 1209600 # two weeks

  # A line's amount is what gets posted. So the price to compare is what a piece comes to, whatever is printed.
  asBilled:
    type: transform
    after: [gather, gather.timeout]
    config:
      mode: map
      each: invoice.payload.lines
      template: &perPiece >-
        {{ payload.item | with: {unitPrice: (payload.item.amount / (payload.item.quantity || 1)
        ?? payload.item.unitPrice / (payload.item.priceBaseQuantity || 1) | round: 5) ?? null} }}

  asOrdered:
    type: transform
    after: asBilled
    config: { mode: map, each: "gather.payload.order.lines ?? []", template: *perPiece }

  prices:
    type: reconcile
    after: asOrdered
    config:
      a: "{{ invoice.payload }}"
      b: "{{ gather.payload.order }}"
      fields: [{ a: vendorName, compare: text }, { a: currency }]
      lines:
        a: "{{ asBilled.payload }}"
        b: "{{ asOrdered.payload }}"
        fields:
          - { a: unitPrice, compare: percent, tolerance: 2 }
          - { a: quantity, compare: atMost }
        unpaired: { b: ignore }
        less: "{{ billedBefore.payload.lines }}"

  deliveries:
    type: reconcile
    after: prices
    config:
      a: "{{ invoice.payload }}"
      b: "{{ gather.payload.slip }}"
      lines:
        b: "[*].lines"
        fields: [{ a: quantity, compare: atMost }]
        unpaired: { b: ignore }
        less: "{{ billedBefore.payload.lines }}"

  matched:
    type: review
    after: deliveries
    config:
      when:
        - reconcileMismatch
        # Freight is on no order, so it gets a ceiling.
        - condition: '(payload.charges | sumBy: "amount") > 100'
          message: The freight and other charges come to more than 100.
      editable: []

  post:
    type: callWorkflow
    after: matched
    config: { workflow: post-bill }

  wasPosted:
    type: if
    after: post
    config: { condition: payload.posted }

  # Once posted, the lines are kept under the bill's id in place of the claim, so two copies of a bill count once.
  record:
    type: store
    after: wasPosted.true
    config:
      mode: set
      store: billed-lines
      key: "{{ claim.metadata.store.key }}"
      entryId: "{{ payload.recordId }}"
      value: { lines: "{{ invoice.payload.lines }}", posted: true }

  withdraw:
    type: store
    after: [matched.rejected, wasPosted.false, record]
    config:
      mode: delete
      store: billed-lines
      key: "{{ claim.metadata.store.key }}"
      target: one
      entryId: "{{ claim.metadata.store.entryId }}"

  billed:
    type: store
    after: record
    config:
      { mode: get, store: billed-lines, key: "{{ claim.metadata.store.key }}", operation: lastN, n: 1000 }

  allBilled:
    type: if
    after: billed
    config:
      condition: '(gather.payload.order.lines | outstanding: (payload | where: "posted" | map: "lines")).length == 0'

  findOrder:
    type: quickbooks
    after: allBilled.true
    retry: { attempts: 10 }
    config:
      connection: accounting
      operation: lookup
      entity: purchaseOrder
      where: { number: "{{ gather.payload.order.poNumber }}" }

  isOnBooks:
    type: if
    after: findOrder
    config: { condition: payload.found }

  close:
    type: quickbooks
    after: isOnBooks.true
    retry: { attempts: 10 }
    config:
      connection: accounting
      operation: update
      entity: purchaseOrder
      id: "{{ payload.record.id }}"
      data: { status: closed }

  rejected:
    type: variable
    after: [paper.rejected, invoice.rejected]
    config:
      values: { rejected: true }

output:
  type: "{{ check.payload.invoice.documentType ?? read.payload.documentType }}"
  order: "{{ invoice.payload.poNumber ?? paper.payload.poNumber ?? null }}"
  posted: "{{ post.payload.posted ?? postCredit.payload.posted ?? false }}"
  closed: "{{ close.success == true }}"
