# Mails the buyer when an invoice charges another price than the last one did.
# It calls price-watch.yaml, and needs an SMTP connection named "mail". Put your own address under "to".
sheaf: 1
name: price-alert
description: Sends a mail when a vendor's price moves by 2% or more.

nodes:
  upload:
    type: upload

  mailbox:
    type: email

  watch:
    type: callWorkflow
    after: [upload, mailbox]
    config: { workflow: price-watch }

  moved:
    type: variable
    after: watch
    config:
      values:
        changes: '{{ (payload.changes | where: "percent", ">=", 2) + (payload.changes | where: "percent", "<=", -2) }}'

  any:
    type: if
    after: moved
    config: { condition: payload.changes.length > 0 }

  alert:
    type: emailOutput
    after: any.true
    config:
      connection: mail
      to: purchasing@example.com
      subject: "Prices changed on {{ watch.payload.invoice }} from {{ watch.payload.vendor }}"
      text: '{{ payload.changes | table: {Item: "item", Was: "was", Now: "now", "%": "percent", Since: "since"} }}'
      attachments: [document]

output:
  changes: "{{ moved.payload.changes }}"
