# Finds an invoice's vendor, codes its lines, has it approved, and posts it once with the document attached.
# Other workflows call it with an invoice as Extract gives it, and get {posted, recordId}.
# It needs a connection named "accounting". For Business Central, change each quickbooks node's type to businessCentral.
sheaf: 1
name: post-bill
description: Codes, approves and posts one invoice or credit note.

stores:
  vendor-choices:
    description: The vendor record that a reviewer chose for each name and tax id on an invoice.
    schema:
      type: object
      properties:
        vendorId: { type: string }
      required: [vendorId]
  coding:
    description: The account that was last chosen for each vendor's item.
    schema:
      type: object
      properties:
        accountId: { type: string }
      required: [accountId]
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
  invoice:
    type: forward

  facts:
    type: variable
    after: invoice
    config:
      values:
        twoApproversAbove: 5000
        name: "{{ payload.vendorName | normalize | slice: 0, 100 }}"
        party: "{{ payload.vendorName }} {{ payload.vendorTaxId }}"
        isCredit: '{{ payload.documentType == "credit_note" }}'

  vendors:
    type: quickbooks
    after: facts
    retry: { attempts: 10 }
    config: { connection: accounting, operation: lookup, entity: vendor }

  accounts:
    type: quickbooks
    after: vendors
    retry: { attempts: 10 }
    config: { connection: accounting, operation: lookup, entity: account }

  vendor:
    type: match
    after: accounts
    config:
      value: "{{ invoice.payload }}"
      candidates: "{{ vendors.payload.records }}"
      on:
        - { a: vendorTaxId, b: taxId }
        - { a: vendorName, b: name, compare: name }

  chosenBefore:
    type: getFromStore
    after: [vendor.matched, vendor.ambiguous, vendor.none]
    config: { store: vendor-choices, key: &party "{{ facts.payload.party | normalize | slice: 0, 200 }}" }

  # A person's choice comes before the match. Like a chosen account, it holds while the books still list it.
  known:
    type: variable
    after: chosenBefore
    config:
      values:
        vendorId: >-
          {{ (vendors.payload.records | where: "id", payload.data.vendorId ?? "" | first).id
          ?? vendor.payload.record.id ?? null }}

  eachLine:
    type: loop
    after: known
    config: { source: "invoice.payload.lines | concat: invoice.payload.charges" }
    body:
      lastAccount:
        type: getFromStore
        config:
          store: coding
          key: &item >-
            {{ facts.payload.name }}/{{ (payload.item.sku ?? payload.item.description) | normalize | slice: 0, 150 | default: "other" }}
      line:
        type: variable
        after: lastAccount
        config:
          values:
            coded: >-
              {{ payload.item | with: {accountId:
              (accounts.payload.records | where: "id", lastAccount.payload.data.accountId ?? "" | first).id ?? null} }}

  coding:
    type: review
    after: eachLine
    config:
      data: >-
        {{ invoice.payload | with: {
        vendorId: known.payload.vendorId,
        lines: (payload.results | map: "coded" | slice: 0, invoice.payload.lines.length),
        charges: (payload.results | map: "coded" | slice: invoice.payload.lines.length)} }}
      when:
        - condition: "!known.payload.vendorId"
          message: "No single vendor in the books fits {{ invoice.payload.vendorName }}."
        - condition: '(payload.results | where: "coded.accountId").length < payload.count'
          message: Some lines have not been coded before.
      editable: []
      fields:
        - { path: vendorId, required: true, options: "{{ vendors.payload.records }}" }
        - { path: "lines[*].accountId", required: true, options: "{{ accounts.payload.records }}" }
        - { path: "charges[*].accountId", required: true, options: "{{ accounts.payload.records }}" }
      instructions: Your choices are remembered for this vendor's next invoice.

  wasAsked:
    type: if
    after: coding
    config: { condition: coding.metadata.review.by }

  rememberVendor:
    type: saveToStore
    after: wasAsked.true
    config: { store: vendor-choices, key: *party, data: { vendorId: "{{ payload.vendorId }}" } }

  eachChoice:
    type: loop
    after: rememberVendor
    config: { source: "coding.payload.lines | concat: coding.payload.charges", collect: false }
    body:
      rememberAccount:
        type: saveToStore
        config:
          store: coding
          key: *item
          data: { accountId: "{{ payload.item.accountId }}" }

  firstApproval:
    type: review
    after: [eachChoice, wasAsked.false]
    config:
      data: "{{ coding.payload }}"
      when:
        condition: (invoice.payload.total | abs) > facts.payload.twoApproversAbove
        message: "Above {{ facts.payload.twoApproversAbove }}, two people must approve."
      editable: []

  secondApproval:
    type: review
    after: firstApproval
    config:
      when:
        condition: firstApproval.metadata.review.by
        message: "{{ firstApproval.metadata.review.by }} has approved it. A second person must too."
      notBy: [firstApproval]
      editable: []

  isCredit:
    type: if
    after: secondApproval
    config: { condition: facts.payload.isCredit }

  bill:
    type: quickbooks
    after: isCredit.false
    retry: { attempts: 10 }
    config:
      connection: accounting
      operation: create
      entity: bill
      data: &bill
        vendorId: "{{ coding.payload.vendorId }}"
        number: "{{ coding.payload.invoiceNumber }}"
        date: "{{ coding.payload.invoiceDate }}"
        dueDate: "{{ coding.payload.dueDate ?? null }}"
        currency: "{{ coding.payload.currency ?? null }}"
        lines: "{{ coding.payload.lines }}"
        charges: "{{ coding.payload.charges }}"
        tax: "{{ coding.payload.tax ?? null }}"
        taxes: "{{ coding.payload.taxes ?? null }}"
        linesIncludeTax: "{{ coding.payload.linesIncludeTax ?? null }}"
      unique: [vendorId, number]
      expect: &sums { total: "{{ coding.payload.total }}", currency: "{{ coding.payload.currency ?? null }}" }
      attachDocument: true

  credit:
    type: quickbooks
    after: isCredit.true
    retry: { attempts: 10 }
    config:
      connection: accounting
      operation: create
      entity: vendorCredit
      data: *bill
      unique: [vendorId, number]
      expect: *sums
      attachDocument: true

  # Only what this run posted goes into the monthly report, and not what was on the books already.
  log:
    type: store
    after: [bill, credit]
    config:
      mode: set
      store: approved-invoices
      key: "{{ facts.payload.name }}"
      entryId: "{{ invoice.payload.documentType }}/{{ payload.record.id }}"
      value:
        vendor: "{{ invoice.payload.vendorName }}"
        number: "{{ invoice.payload.invoiceNumber }}"
        date: "{{ invoice.payload.invoiceDate }}"
        currency: "{{ invoice.payload.currency }}"
        tax: "{{ facts.payload.isCredit ? -(invoice.payload.tax | abs) : invoice.payload.tax }}"
        total: "{{ facts.payload.isCredit ? -(invoice.payload.total | abs) : invoice.payload.total }}"
        approvedBy: '{{ [firstApproval.metadata.review.by, secondApproval.metadata.review.by] | where: "" | join }}'
        recordId: "{{ payload.record.id }}"

  # The bill stands even if its document could not be attached, so someone has to hear of that.
  unattached:
    type: review
    after: log
    config:
      data: {}
      when:
        condition: >-
          (bill.metadata.quickbooks ?? bill.metadata.businessCentral
          ?? credit.metadata.quickbooks ?? credit.metadata.businessCentral).attachment.error
        message: "{{ invoice.payload.invoiceNumber }} is posted, but its document could not be attached."
      instructions: Attach the document in the books by hand. The bill stays posted whatever you decide.

  leftUnattached:
    type: variable
    after: unattached.rejected
    config:
      values: { attached: false }

  # The number is on the books. That settles it only if the record is posted, and is this very invoice.
  clash:
    type: review
    after: [bill.exists, credit.exists]
    config:
      data: "{{ invoice.payload }}"
      when:
        - condition: payload.record.status == "draft"
          message: The books already have {{ payload.record.number }} from this vendor, as a draft that is not posted.
        - condition: >-
            (payload.record.total | abs) != (invoice.payload.total | abs)
            || payload.record.date != invoice.payload.invoiceDate
          message: >-
            The books already have {{ payload.record.number }} from this vendor, for {{ payload.record.total }}
            on {{ payload.record.date }}. This one is for {{ invoice.payload.total }} on {{ invoice.payload.invoiceDate }}.
      editable: [invoiceNumber]
      instructions: Give it a number of its own, or post, correct or delete that record in the books. Approving tries again.

  wasSettled:
    type: if
    after: clash
    config: { condition: clash.metadata.review.by }

  again:
    type: callWorkflow
    after: wasSettled.true
    config: { workflow: post-bill }

  rejected:
    type: variable
    after: [coding.rejected, firstApproval.rejected, secondApproval.rejected, clash.rejected]
    config:
      values: { rejected: true }

output:
  posted: "{{ again.payload.posted ?? !rejected.success }}"
  recordId: >-
    {{ (again.success || rejected.success ? again.payload.recordId : bill.payload.record.id ?? credit.payload.record.id)
    ?? null }}
