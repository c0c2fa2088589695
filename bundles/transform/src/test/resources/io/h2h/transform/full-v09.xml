<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:pain.001.001.09">
  <CstmrCdtTrfInitn>
    <GrpHdr>
      <MsgId>MSG-9</MsgId>
      <CreDtTm>2027-01-04T06:00:00</CreDtTm>
      <NbOfTxs>2</NbOfTxs>
      <CtrlSum>1245.06</CtrlSum>
      <InitgPty><Nm>Acme Treasury</Nm></InitgPty>
    </GrpHdr>
    <PmtInf>
      <PmtInfId>BATCH-9</PmtInfId>
      <PmtMtd>TRF</PmtMtd>
      <NbOfTxs>2</NbOfTxs>
      <PmtTpInf><SvcLvl><Cd>SEPA</Cd></SvcLvl><CtgyPurp><Cd>SUPP</Cd></CtgyPurp></PmtTpInf>
      <ReqdExctnDt><Dt>2027-01-05</Dt></ReqdExctnDt>
      <Dbtr>
        <Nm>Acme GmbH</Nm>
        <PstlAdr><StrtNm>Hauptstraße</StrtNm><BldgNb>7</BldgNb><PstCd>10115</PstCd><TwnNm>Berlin</TwnNm><Ctry>DE</Ctry></PstlAdr>
      </Dbtr>
      <DbtrAcct><Id><IBAN>DE02100100100006820101</IBAN></Id><Ccy>EUR</Ccy></DbtrAcct>
      <DbtrAgt><FinInstnId><BICFI>PBNKDEFFXXX</BICFI></FinInstnId></DbtrAgt>
      <ChrgBr>SLEV</ChrgBr>
      <CdtTrfTxInf>
        <PmtId><InstrId>I-1</InstrId><EndToEndId>REF-1</EndToEndId><UETR>3f2b8c1e-5d4a-4b6f-9a7c-1e2d3c4b5a69</UETR></PmtId>
        <Amt><InstdAmt Ccy="EUR">1234.56</InstdAmt></Amt>
        <ChrgBr>DEBT</ChrgBr>
        <CdtrAgt><FinInstnId><BICFI>COBADEFFXXX</BICFI><Nm>Commerzbank</Nm></FinInstnId></CdtrAgt>
        <Cdtr><Nm>Müller &amp; Söhne</Nm><PstlAdr><AdrLine>Ring 1</AdrLine><AdrLine>Köln</AdrLine></PstlAdr></Cdtr>
        <CdtrAcct><Id><IBAN>DE89370400440532013000</IBAN></Id></CdtrAcct>
        <UltmtCdtr><Nm>Müller Holding</Nm></UltmtCdtr>
        <Purp><Cd>GDDS</Cd></Purp>
        <RmtInf><Ustrd>Invoice 1</Ustrd><Ustrd>and 2</Ustrd></RmtInf>
      </CdtTrfTxInf>
      <CdtTrfTxInf>
        <PmtId><EndToEndId>REF-2</EndToEndId></PmtId>
        <Amt><EqvtAmt><Amt Ccy="EUR">10.50</Amt><CcyOfTrf>EUR</CcyOfTrf></EqvtAmt></Amt>
        <CdtrAgt><FinInstnId><ClrSysMmbId><ClrSysId><Prtry>NIBSS</Prtry></ClrSysId><MmbId>058</MmbId></ClrSysMmbId></FinInstnId></CdtrAgt>
        <Cdtr><Nm>Ngozi Okafor</Nm></Cdtr>
        <CdtrAcct><Id><Othr><Id>0010</Id></Othr></Id></CdtrAcct>
        <RmtInf><Strd><RfrdDocAmt><RmtdAmt Ccy="EUR">10.50</RmtdAmt></RfrdDocAmt><CdtrRefInf><Ref>RF18539007547034</Ref></CdtrRefInf></Strd></RmtInf>
        <SplmtryData><Envlp><x:Copy xmlns:x="urn:example:other"><Amt><InstdAmt Ccy="EUR">999</InstdAmt></Amt><CdtTrfTxInf/></x:Copy></Envlp></SplmtryData>
      </CdtTrfTxInf>
    </PmtInf>
  </CstmrCdtTrfInitn>
</Document>
