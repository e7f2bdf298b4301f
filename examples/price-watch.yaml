# Remembers what each vendor charged for each item, and says when a price moves.
#
#   sheaf run examples/price-watch.yaml examples/documents/invoices
#   sheaf store get prices
sheaf: 1
name: price-watch
description: Compares each invoice line with the last price paid for that item.

stores:
  prices:
    description: Each price paid, by vendor and item.
    schema:
      type: object
      properties:
        unitPrice: { type: number }
        currency: { type: string }
        description: { type: string }
        invoiceNumber: { type: string }
        invoiceDate: { type: string, format: date }
      required: [unitPrice]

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
    type: variable
    after: read
    config:
      values:
        # normalize makes "Acme Ltd." and "ACME LTD" one vendor.
        vendor: "{{ read.payload.vendorName | normalize | slice: 0, 100 }}"
        # Discounts and free lines have no price to watch, and a credit note repeats old ones.
        lines: '{{ read.payload.documentType == "credit_note" ? [] : (read.payload.lines | where: "unitPrice", ">", 0) }}'

  eachLine:
    type: loop
    after: invoice
    config:
      source: invoice.payload.lines
    body:
      line:
        type: variable
        config:
          values:
            item: "{{ (payload.item.sku ?? payload.item.description) | normalize | slice: 0, 150 }}"
            unitPrice: "{{ payload.item.unitPrice / (payload.item.priceBaseQuantity || 1) }}"

      # A line with no vendor or no name cannot be compared with anything, so it is passed over.
      identified:
        type: if
        after: line
        config:
          condition: invoice.payload.vendor && line.payload.item

      last:
        type: store
        after: identified.true
        config:
          mode: get
          store: prices
          key: "{{ invoice.payload.vendor }}/{{ line.payload.item }}"
          operation: latest

      remember:
        type: store
        after: last
        config:
          mode: set
          store: prices
          key: "{{ last.metadata.store.key }}"
          # The same file again replaces its entries, and adds none.
          entryId: "{{ document.sha256 | slice: 0, 12 }}-{{ payload.index }}"
          value:
            unitPrice: "{{ line.payload.unitPrice }}"
            currency: "{{ read.payload.currency }}"
            description: "{{ payload.item.description }}"
            invoiceNumber: "{{ read.payload.invoiceNumber }}"
            invoiceDate: "{{ read.payload.invoiceDate }}"

      compare:
        type: variable
        after: remember
        config:
          values:
            watched: true
            changed: >-
              {{ last.metadata.store.found
              && last.payload.currency == read.payload.currency
              && last.payload.unitPrice != line.payload.unitPrice }}
            row:
              item: "{{ payload.item.description ?? payload.item.sku }}"
              was: "{{ last.payload.unitPrice }}"
              now: "{{ line.payload.unitPrice }}"
              percent: "{{ (line.payload.unitPrice / last.payload.unitPrice - 1) * 100 | round: 1 }}"
              since: "{{ last.payload.invoiceNumber }}"

output:
  vendor: "{{ read.payload.vendorName }}"
  invoice: "{{ read.payload.invoiceNumber }}"
  prices: '{{ eachLine.payload.results | where: "watched" | length }}'
  changes: '{{ eachLine.payload.results | where: "changed" | map: "row" }}'
