# On the 1st, mails a spreadsheet of the invoices that post-bill.yaml recorded in the month before.
# It needs an SMTP connection named "mail". Put your own address under "to".
sheaf: 1
name: monthly-report
description: Mails last month's approved invoices as a spreadsheet.

stores:
  approved-invoices:
    description: Each invoice and credit note that was approved and posted.
    schema:
      type: object
      properties:
        vendor: { type: string }
        number: { type: string }
        date: { type: string, format: date }
        currency: { type: string }
        tax: { type: number }
        total: { type: number }
        approvedBy: { type: string }
        recordId: { type: string }
      required: [vendor, number, total]

nodes:
  onTheFirst:
    type: schedule
    config: { cron: "0 6 1 * *", timezone: UTC }

  # A run by hand reports this month so far.
  month:
    type: variable
    after: onTheFirst
    config:
      values:
        start: '{{ (payload.scheduledFor | addMonths: -1) ?? now | startOf: "month" }}'

  invoices:
    type: store
    after: month
    config:
      mode: list
      store: approved-invoices
      window: { from: "{{ payload.start }}", to: '{{ payload.start | endOf: "month" }}' }

  report:
    type: emailOutput
    after: invoices
    config:
      connection: mail
      to: finance@example.com
      subject: 'Approved invoices, {{ month.payload.start | formatDate: "MMMM YYYY" }}'
      text: "Invoices and credit notes in the attached spreadsheet: {{ payload.length }}."
      attachments:
        - fileName: 'invoices-{{ month.payload.start | formatDate: "YYYY-MM" }}'
          format: xlsx
          columns:
            - { path: vendor, title: Vendor }
            - { path: number, title: Number }
            - { path: date, title: Date }
            - { path: currency, title: Currency }
            - { path: tax, title: Tax }
            - { path: total, title: Total }
            - { path: approvedBy, title: Approved by }

output:
  invoices: "{{ invoices.payload.length }}"
