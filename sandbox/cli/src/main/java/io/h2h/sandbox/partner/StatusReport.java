package io.h2h.sandbox.partner;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * What a pain.002, of any version, says of a file as a whole.
 *
 * @param originalMessageId the id of the file that it answers
 * @param reasonCode ISO's; empty, as is the explanation, when the report gives none
 * @param paymentCount the payments that it lists
 */
public record StatusReport(
        String originalMessageId, String status, String reasonCode, String explanation, long paymentCount) {
    /** Takes each payment's status, in the report's order. */
    @FunctionalInterface
    public interface Listener {
        void accept(PaymentStatus payment) throws IOException;
    }

    /** Reads in constant memory. */
    public static StatusReport read(Path file, Listener payments) throws IOException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            return read(factory.createXMLStreamReader(in), payments);
        } catch (XMLStreamException e) {
            throw new IOException("The report is not a pain.002: " + e.getMessage(), e);
        }
    }

    private static StatusReport read(XMLStreamReader xml, Listener payments) throws XMLStreamException, IOException {
        PaymentStatus group = null;
        long count = 0;
        while (xml.hasNext()) {
            if (xml.next() != XMLStreamConstants.START_ELEMENT) {
                continue;
            }
            if (xml.getLocalName().equals("OrgnlGrpInfAndSts")) {
                group = readStatus(xml, "OrgnlMsgId", "GrpSts");
            } else if (xml.getLocalName().equals("TxInfAndSts")) {
                payments.accept(readStatus(xml, "OrgnlEndToEndId", "TxSts"));
                count++;
            }
        }
        if (group == null) {
            throw new XMLStreamException("it has no OrgnlGrpInfAndSts");
        }
        return new StatusReport(group.reference(), group.status(), group.reasonCode(), group.explanation(), count);
    }

    /** A group and a payment state their status in the same shape. */
    private static PaymentStatus readStatus(XMLStreamReader xml, String idElement, String statusElement)
            throws XMLStreamException {
        String end = xml.getLocalName();
        String id = "";
        String status = "";
        String code = "";
        List<String> explanation = new ArrayList<>();
        String previous = "";
        while (xml.next() != XMLStreamConstants.END_ELEMENT
                || !xml.getLocalName().equals(end)) {
            if (!xml.isStartElement()) {
                continue;
            }
            String name = xml.getLocalName();
            if (name.equals(idElement)) {
                id = xml.getElementText();
            } else if (name.equals(statusElement)) {
                status = xml.getElementText();
            } else if (name.equals("Cd") && previous.equals("Rsn")) {
                code = xml.getElementText();
            } else if (name.equals("AddtlInf")) {
                explanation.add(xml.getElementText().strip());
            }
            previous = name;
        }
        return new PaymentStatus(id, status, code, String.join(" ", explanation));
    }
}
