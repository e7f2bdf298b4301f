# The run that each kept data folder holds. It waits at a review in the middle of a loop, with a write still to come.
sheaf: 1
name: kept
stores:
  prices:
    schema: { type: object, properties: { unitPrice: { type: number } } }
  vendors:
    schema: { type: object, properties: { account: { type: string, sensitive: true } } }
nodes:
  upload:
    type: upload
  read:
    type: extract
    after: upload
    config: { schema: invoice }
  vendor:
    type: saveToStore
    after: read
    config: { store: vendors, key: alderbrook, data: { account: "41180233" } }
  each:
    type: loop
    after: vendor
    config: { source: read.payload.lines }
    body:
      price:
        type: store
        config:
          {
            mode: set,
            store: prices,
            key: "{{ payload.item.sku }}",
            value: { unitPrice: "{{ payload.item.unitPrice }}" },
          }
      look:
        type: review
        after: price
        config: { when: { condition: payload.index == 1 }, data: "{{ payload.item }}" }
  account:
    type: getFromStore
    after: each
    config: { store: vendors, key: alderbrook }
  text:
    type: parse
    after: account
output:
  invoice: "{{ read.payload.invoiceNumber }}"
  lines: "{{ each.payload.count }}"
  account: "{{ account.payload.data.account }}"
  isRead: '{{ text.payload.text | contains: "Toner" }}'
