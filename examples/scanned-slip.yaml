# Takes the packing slips that mixed-scan.yaml finds. Add your own steps after `read`.
sheaf: 1
name: scanned-slip
description: Reads a packing slip that was cut from a scanned stack.

nodes:
  forwarded:
    type: forward

  read:
    type: extract
    after: forwarded
    config: { schema: packingSlip }

output:
  order: "{{ read.payload.poNumber }}"
  slip: "{{ read.payload.deliveryNumber }}"
  quantity: "{{ read.payload.totalQuantity }}"
