# Works through the bills that have no due date yet, a batch at a time, until none is left.
#
#   sheaf apply examples/work-queue.yaml
#   sheaf store import bills examples/documents/bills.csv --key-column bill --mode merge
#   sheaf run examples/work-queue.yaml
#   sheaf store get bills --rows
sheaf: 1
name: work-queue
description: Gives each bill its due date.

stores:
  bills:
    description: Bills to be paid, by number. Those with no dueDate are the queue.
    schema:
      type: object
      properties:
        vendor: { type: string }
        amount: { type: number }
        invoiceDate: { type: string, format: date }
        termsDays: { type: integer }
        dueDate: { type: string, format: date }
      required: [vendor, amount, invoiceDate]

nodes:
  start:
    type: webhook

  drain:
    type: loopUntil
    after: start
    config:
      condition: payload.count == 0
    body:
      # No cursor is needed: a row leaves the queue when it gets the field.
      batch:
        type: getFromStore
        config: { store: bills, mode: list, missingField: dueDate, batchSize: 3 }

      eachBill:
        type: loop
        after: batch
        config: { source: payload.rows, collect: false }
        body:
          schedule:
            type: saveToStore
            config:
              store: bills
              key: "{{ payload.item.key }}"
              mode: merge
              data:
                dueDate: "{{ payload.item.data.invoiceDate | addDays: payload.item.data.termsDays ?? 30 }}"

output:
  # The last pass is the one that finds the queue empty.
  batches: "{{ drain.metadata.loopUntil.iterations - 1 }}"
