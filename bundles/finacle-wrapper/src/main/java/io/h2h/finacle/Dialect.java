package io.h2h.finacle;

/** How a FIXML document travels. */
enum Dialect {
    HTTP("ServiceRequestId", ""),
    SOAP10("ServiceRequestId", "http://webservice.fiusb.ci.infosys.com"),
    SOAP11("ServiceId", "http://endpoint.fip.infosys.com");

    private final String serviceField;
    private final String namespace;

    Dialect(String serviceField, String namespace) {
        this.serviceField = serviceField;
        this.namespace = namespace;
    }

    String serviceField() {
        return serviceField;
    }

    boolean isSoap() {
        return this != HTTP;
    }

    String wrap(String fixml) {
        if (!isSoap()) {
            return fixml;
        }
        StringBuilder envelope = new StringBuilder(fixml.length() * 2)
                .append("<soap:Envelope xmlns:soap=\"http://schemas.xmlsoap.org/soap/envelope/\"><soap:Body>")
                .append("<fi:executeService xmlns:fi=\"")
                .append(namespace)
                .append("\">");
        return XmlText.field(envelope, "arg_0_0", fixml)
                .append("</fi:executeService></soap:Body></soap:Envelope>")
                .toString();
    }
}
