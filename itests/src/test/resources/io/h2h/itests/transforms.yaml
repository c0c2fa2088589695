transforms:
  - name: orders-jolt
    engine: jolt
    spec: |
      [{"operation": "modify-overwrite-beta", "spec": {"amount": "=divide(@(1,cents),100)", "from": "^header.account"}},
       {"operation": "shift", "spec": {
         "id": "reference", "from": "debitAccount", "amount": "amount", "ccy": "currency", "due": "valueDate",
         "payee": {"iban": "creditAccount", "name": "beneficiaryName"}}}]
  - name: rows-jsonata
    engine: jsonata
    spec: |
      type = "T"
        ? {"totals": {"count": order_no, "sum": $number(cents) / 100}}
        : {"reference": order_no, "debitAccount": $header.rows[0].c2, "creditAccount": iban, "beneficiaryName": payee,
           "amount": $number(cents) / 100, "currency": "EUR", "valueDate": due}
  - name: run-xslt
    engine: xslt
    spec: |
      <xsl:stylesheet version="3.0" expand-text="yes" xpath-default-namespace="urn:acme"
          xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:xs="http://www.w3.org/2001/XMLSchema">
        <xsl:param name="header"/>
        <xsl:template match="Order">
          <payment>
            <reference>{@id}</reference><debitAccount>{$header/Batch/Account}</debitAccount>
            <creditAccount>{Iban}</creditAccount><beneficiaryName>{Payee}</beneficiaryName>
            <amount>{xs:decimal(Cents) div 100}</amount><currency>EUR</currency><valueDate>{Due}</valueDate>
          </payment>
        </xsl:template>
      </xsl:stylesheet>
    totals: |
      <totals xsl:version="3.0" xsl:expand-text="yes" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
        ><count>{*/*:Count}</count></totals>
ackTemplates:
  - name: short-csv
    engine: jsonata
    output: csv
    separator: ";"
    header: '["Order", "Payee", "Amount", "Status"]'
    payment: '[reference, beneficiaryName, amount, status]'
    footer: '["Total", listed, listedSum, status]'
