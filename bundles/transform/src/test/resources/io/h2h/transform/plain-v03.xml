<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:pain.001.001.03">
  <CstmrCdtTrfInitn>
    <GrpHdr><MsgId>MSG-3</MsgId><CreDtTm>2027-01-04T06:00:00</CreDtTm><NbOfTxs>1</NbOfTxs><InitgPty/></GrpHdr>
    <PmtInf>
      <PmtInfId>BATCH-3</PmtInfId><PmtMtd>TRF</PmtMtd><ReqdExctnDt>2027-01-05</ReqdExctnDt>
      <Dbtr><Nm>Acme GmbH</Nm></Dbtr>
      <DbtrAcct><Id><IBAN>DE02100100100006820101</IBAN></Id></DbtrAcct>
      <DbtrAgt><FinInstnId><BIC>PBNKDEFFXXX</BIC></FinInstnId></DbtrAgt>
      <CdtTrfTxInf>
        <PmtId><EndToEndId>REF-1</EndToEndId></PmtId>
        <Amt><InstdAmt Ccy="EUR">10.50</InstdAmt></Amt>
        <Cdtr><Nm>Zoë Weiß</Nm></Cdtr>
        <CdtrAcct><Id><IBAN>DE89370400440532013000</IBAN></Id></CdtrAcct>
      </CdtTrfTxInf>
    </PmtInf>
  </CstmrCdtTrfInitn>
</Document>
