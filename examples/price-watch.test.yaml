# Cases for price-watch.yaml. Run them with: sheaf test examples
workflow: price-watch.yaml
cases:
  - name: a first invoice has nothing to compare with
    document: documents/invoices/2026-01-12-alderbrook.pdf
    expect:
      output: { vendor: Alderbrook Office Supply Ltd, invoice: AOS-20417, prices: 3, changes: [] }

  - name: a price that has moved is reported
    document: documents/invoices/2026-01-12-alderbrook.pdf
    stores:
      prices:
        - key: alderbrookofficesupplyltd/tnr410k
          value: { unitPrice: 60, currency: GBP }
    expect:
      output: { vendor: $any, invoice: $any, prices: 3, changes: [$any] }
