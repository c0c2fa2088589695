package io.h2h.transform.pain001;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import io.h2h.transform.xml.XmlCursor;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.xml.validation.Schema;
import org.osgi.service.component.annotations.Component;

/** Finds the one pain.001 document of a file, bare or in an envelope, and has it read and validated in one pass. */
@Component(property = Extension.NAME + "=" + Pain001Format.NAME)
public final class Pain001Format implements PaymentFormat {
    public static final String NAME = "pain001";

    /** A byte order mark or space, then a tag. */
    private static final Pattern XML_START = Pattern.compile("[\\s\\x80-\\xff]*<");

    @Override
    public boolean recognises(String fileName, byte[] head) {
        // Without its zero bytes, UTF-16 markup reads as ASCII too.
        String markup = new String(head, ISO_8859_1).replace("\0", "");
        return fileName.endsWith(".xml") || (XML_START.matcher(markup).lookingAt() && markup.contains("pain.001."));
    }

    @Override
    public void read(InputStream content, PaymentSink sink, StepContext context) throws IOException {
        try (XmlCursor xml = new XmlCursor(content)) {
            String announced = findDocument(xml);
            MessageVersion version = MessageVersion.of(xml.namespace())
                    .orElseThrow(() -> xml.fault(
                            ErrorCode.FILE_003,
                            "the namespace " + Problem.quote(xml.namespace())
                                    + " is not that of pain.001.001.03 to pain.001.001.12."));
            sink.identify(version.name(), "");
            try {
                if (!announced.isEmpty() && !version.isCalled(announced)) {
                    throw xml.invalid("AppHdr/MsgDefIdr is " + Problem.quote(announced) + ", but the Document is "
                            + version.name() + ".");
                }
                readDocument(xml, version, sink, context);
            } catch (GatewayException e) {
                if (context.dryRun() && e.problem().code() == ErrorCode.FILE_002) {
                    Remainder.count(xml, sink, e.problem());
                }
                throw e;
            }
            while (xml.nextAnywhere()) {
                if (xml.name().equals("Document") || isMessagePart(xml)) {
                    throw xml.invalid(xml.name() + " follows the end of the Document; a file holds one message.");
                }
            }
        }
    }

    /** Stops on the Document, and returns the message name that a business application header gave, if any. */
    private static String findDocument(XmlCursor xml) throws IOException {
        String announced = "";
        int headerDepth = -1;
        while (xml.nextAnywhere()) {
            if (xml.name().equals("Document")) {
                return announced;
            } else if (xml.name().equals("AppHdr")) {
                headerDepth = xml.depth();
            } else if (xml.name().equals("MsgDefIdr") && xml.depth() == headerDepth + 1) {
                announced = xml.text();
            } else if (isMessagePart(xml)) {
                throw xml.invalid(xml.name() + " stands outside the Document.");
            }
        }
        throw new GatewayException(ErrorCode.FILE_003, "The XML holds no pain.001 Document.");
    }

    private static boolean isMessagePart(XmlCursor xml) {
        return switch (xml.name()) {
            case "CstmrCdtTrfInitn", "PmtInf", "CdtTrfTxInf" -> true;
            default -> false;
        };
    }

    private static void readDocument(XmlCursor xml, MessageVersion version, PaymentSink sink, StepContext context)
            throws IOException {
        xml.adoptNamespace();
        MessageReader message = new MessageReader(xml, version, sink);
        for (String namespace : version.schemaNamespaces()) {
            Optional<Schema> schema = context.schema(namespace);
            if (schema.isPresent()) {
                xml.validating(schema.get(), namespace, context.dryRun(), message::read);
                return;
            }
        }
        message.read();
    }
}
