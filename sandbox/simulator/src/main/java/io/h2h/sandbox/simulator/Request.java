package io.h2h.sandbox.simulator;

import javax.xml.stream.XMLStreamException;

/**
 * A FIXML document, out of its envelope.
 *
 * @param soapNamespace empty for plain HTTP
 */
record Request(String soapNamespace, Element fixml) {
    static final String FIXML = "http://www.finacle.com/fixml";
    static final String ENVELOPE = "http://schemas.xmlsoap.org/soap/envelope/";
    static final String FI_10 = "http://webservice.fiusb.ci.infosys.com";
    static final String FI_11 = "http://endpoint.fip.infosys.com";

    Request {
        if (!fixml.name().equals("FIXML") || !fixml.namespace().equals(FIXML)) {
            throw new IllegalArgumentException("the document must be FIXML in " + FIXML);
        }
    }

    static Request parse(byte[] body) throws XMLStreamException {
        Element root = Element.parse(body);
        if (!root.namespace().equals(ENVELOPE)) {
            return new Request("", root);
        }
        Element call = root.at("Body", "executeService");
        Element argument = call.at("arg_0_0");
        boolean known = call.namespace().equals(FI_10) || call.namespace().equals(FI_11);
        if (!known || !argument.namespace().isEmpty() || argument.text().isEmpty()) {
            throw new IllegalArgumentException("the envelope must hold executeService with an unqualified arg_0_0");
        }
        return new Request(call.namespace(), Element.parse(argument.text()));
    }

    String serviceField() {
        return soapNamespace.equals(FI_11) ? "ServiceId" : "ServiceRequestId";
    }

    String key(String field) {
        return fixml.at("Header", "RequestHeader", "MessageKey", field).text();
    }

    String service() {
        return key(serviceField());
    }

    Element call() {
        return fixml.at("Body", service() + "Request");
    }

    Element arguments() {
        return call().at(service() + "Rq");
    }
}
