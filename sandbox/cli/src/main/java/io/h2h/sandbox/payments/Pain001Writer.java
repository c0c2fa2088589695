package io.h2h.sandbox.payments;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes pain.001.001.03, one payment to a line. */
final class Pain001Writer {
    private final XMLStreamWriter xml;

    private record Batch(PaymentOrder first, long count, BigDecimal sum) {
        boolean takes(PaymentOrder payment) {
            return first.debitAccount().equals(payment.debitAccount())
                    && first.currency().equals(payment.currency())
                    && first.valueDate().equals(payment.valueDate());
        }
    }

    Pain001Writer(XMLStreamWriter xml) {
        this.xml = xml;
    }

    void write(String messageId, Iterable<PaymentOrder> payments) throws XMLStreamException {
        List<Batch> batches = batchesOf(payments);
        xml.writeStartDocument("UTF-8", "1.0");
        xml.writeCharacters("\n");
        xml.writeStartElement("Document");
        xml.writeDefaultNamespace("urn:iso:std:iso:20022:tech:xsd:pain.001.001.03");
        xml.writeStartElement("CstmrCdtTrfInitn");
        xml.writeStartElement("GrpHdr");
        text(messageId, "MsgId");
        text(SandboxBank.today() + "T00:00:00", "CreDtTm");
        totals(
                batches.stream().mapToLong(Batch::count).sum(),
                batches.stream().map(Batch::sum).reduce(BigDecimal.ZERO, BigDecimal::add));
        text(SandboxBank.PARTNER_NAME, "InitgPty", "Nm");
        endLine();
        Iterator<PaymentOrder> remaining = payments.iterator();
        for (int i = 0; i < batches.size(); i++) {
            startBatch("BATCH-" + (i + 1), batches.get(i));
            for (long written = 0; written < batches.get(i).count(); written++) {
                payment(remaining.next());
            }
            endLine();
        }
        xml.writeEndDocument();
        xml.close();
    }

    private static List<Batch> batchesOf(Iterable<PaymentOrder> payments) {
        List<Batch> batches = new ArrayList<>();
        for (PaymentOrder payment : payments) {
            int last = batches.size() - 1;
            if (last >= 0 && batches.get(last).takes(payment)) {
                Batch open = batches.get(last);
                batches.set(
                        last,
                        new Batch(open.first(), open.count() + 1, open.sum().add(payment.amount())));
            } else {
                batches.add(new Batch(payment, 1, payment.amount()));
            }
        }
        return batches;
    }

    private void startBatch(String id, Batch batch) throws XMLStreamException {
        xml.writeStartElement("PmtInf");
        text(id, "PmtInfId");
        text("TRF", "PmtMtd");
        totals(batch.count(), batch.sum());
        text(batch.first().valueDate().toString(), "ReqdExctnDt");
        text(SandboxBank.PARTNER_NAME, "Dbtr", "Nm");
        account("DbtrAcct", batch.first().debitAccount());
        bank("DbtrAgt", SandboxBank.BIC);
        text("SHAR", "ChrgBr");
        xml.writeCharacters("\n");
    }

    private void payment(PaymentOrder payment) throws XMLStreamException {
        xml.writeStartElement("CdtTrfTxInf");
        text(payment.reference(), "PmtId", "EndToEndId");
        xml.writeStartElement("Amt");
        xml.writeStartElement("InstdAmt");
        xml.writeAttribute("Ccy", payment.currency());
        xml.writeCharacters(payment.amount().toPlainString());
        xml.writeEndElement();
        xml.writeEndElement();
        bank("CdtrAgt", payment.creditBank());
        text(payment.beneficiaryName(), "Cdtr", "Nm");
        account("CdtrAcct", payment.creditAccount());
        text(payment.narrative(), "RmtInf", "Ustrd");
        endLine();
    }

    private void totals(long count, BigDecimal sum) throws XMLStreamException {
        text(Long.toString(count), "NbOfTxs");
        text(sum.toPlainString(), "CtrlSum");
    }

    private void account(String element, String account) throws XMLStreamException {
        if (Ibans.looksLikeOne(account)) {
            text(account, element, "Id", "IBAN");
        } else {
            text(account, element, "Id", "Othr", "Id");
        }
    }

    private void bank(String element, String bicOrCode) throws XMLStreamException {
        if (Ibans.looksLikeOne(bicOrCode)) {
            text(bicOrCode, element, "FinInstnId", "BIC");
        } else {
            text(bicOrCode, element, "FinInstnId", "ClrSysMmbId", "MmbId");
        }
    }

    /** Text inside nested elements; nothing at all for empty text, which the schema never allows. */
    private void text(String text, String... elements) throws XMLStreamException {
        if (text.isEmpty()) {
            return;
        }
        for (String element : elements) {
            xml.writeStartElement(element);
        }
        xml.writeCharacters(text);
        for (int i = 0; i < elements.length; i++) {
            xml.writeEndElement();
        }
    }

    private void endLine() throws XMLStreamException {
        xml.writeEndElement();
        xml.writeCharacters("\n");
    }
}
