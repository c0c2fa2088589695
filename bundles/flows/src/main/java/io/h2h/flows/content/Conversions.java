package io.h2h.flows.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.stax.WstxOutputFactory;
import com.fasterxml.jackson.dataformat.xml.XmlFactory;
import com.fasterxml.jackson.dataformat.xml.XmlMapper;
import io.h2h.flows.plan.Format;
import io.h2h.flows.plan.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLInputFactory;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.dataformat.csv.CsvDataFormat;
import org.jspecify.annotations.Nullable;

/** Marshalling and unmarshalling. Both ends of a conversion are in memory, so both are held to the limit on bodies. */
public final class Conversions {
    private final Format format;
    private final Limits limits;

    public Conversions(Format format, Limits limits) {
        this.format = format;
        this.limits = limits;
    }

    public Processor marshal() {
        Conversion conversion = switch (format.name()) {
            case "csv" -> writeCsv(csv());
            case "json" -> exchange -> Values.toJson(exchange.getIn().getBody());
            case "jacksonXml" -> {
                XmlMapper xml = xml();
                yield exchange -> xml.writer()
                        .withRootName("message")
                        .writeValueAsString(Values.data(exchange.getIn().getBody()));
            }
            default -> this::zip;
        };
        String type = Fragments.contentTypeOf(
                "." + format.name().replace("jacksonXml", "xml").replace("zipFile", "zip"));
        return exchange -> {
            Object written = conversion.of(exchange);
            bounded(written);
            exchange.getIn().setBody(written);
            exchange.getIn().setHeader(Exchange.CONTENT_TYPE, type);
        };
    }

    public Processor unmarshal() {
        Conversion conversion = switch (format.name()) {
            case "csv" -> {
                CsvDataFormat csv = csv();
                yield exchange -> csv.unmarshal(
                        exchange, new ByteArrayInputStream(text(exchange).getBytes(UTF_8)));
            }
            case "json" -> exchange -> Values.fromJson(text(exchange));
            case "jacksonXml" -> {
                XmlMapper xml = xml();
                yield exchange -> exchange.getIn().getBody() instanceof String
                        ? xml.readValue(text(exchange), Object.class)
                        : xml.readValue(bounded(exchange.getIn().getBody()), Object.class);
            }
            default -> this::unzip;
        };
        return exchange -> {
            try {
                Object read = conversion.of(exchange);
                exchange.getIn().setBody(read);
                exchange.getIn().removeHeader(Exchange.CONTENT_TYPE);
            } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
                throw Values.malformed("It cannot be read as " + format.name() + ": " + e.getMessage());
            }
        };
    }

    @FunctionalInterface
    private interface Conversion {
        @Nullable
        Object of(Exchange exchange) throws Exception;
    }

    private CsvDataFormat csv() {
        CsvDataFormat csv = new CsvDataFormat()
                .setDelimiter(format.delimiter())
                .setUseOrderedMaps(format.useMaps())
                .setCaptureHeaderRecord(format.captureHeader())
                .setSkipHeaderRecord(format.skipHeader());
        if (!format.header().isEmpty()) {
            csv.setHeader(format.header().toArray(String[]::new));
        }
        csv.start();
        return csv;
    }

    private static Conversion writeCsv(CsvDataFormat csv) {
        return exchange -> {
            ByteArrayOutputStream written = new ByteArrayOutputStream();
            csv.marshal(exchange, requireNonNull(Values.data(exchange.getIn().getBody()), "There is no body"), written);
            return written.toString(UTF_8);
        };
    }

    private static XmlMapper xml() {
        XMLInputFactory input = new WstxInputFactory();
        input.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        input.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        return new XmlMapper(new XmlFactory(input, new WstxOutputFactory()));
    }

    private byte[] zip(Exchange exchange) throws IOException {
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(written)) {
            zip.putNextEntry(new ZipEntry(Objects.toString(exchange.getIn().getHeader(Exchange.FILE_NAME), "message")));
            zip.write(bounded(exchange.getIn().getBody()));
        }
        return written.toByteArray();
    }

    private byte[] unzip(Exchange exchange) {
        Iterator<Fragment> files = new ZipEntries(Values.stream(exchange.getIn().getBody()), limits);
        if (!files.hasNext()) {
            throw Values.malformed("The zip is empty.");
        }
        Fragment file = files.next();
        byte[] content = Values.bytes(file.body());
        if (files.hasNext()) {
            throw Values.malformed("The zip holds several files, and one is expected.");
        }
        exchange.getIn().setHeader(Exchange.FILE_NAME, file.name());
        return content;
    }

    private String text(Exchange exchange) {
        return Values.text(bounded(exchange.getIn().getBody()));
    }

    private byte[] bounded(@Nullable Object body) {
        byte[] bytes = Values.bytes(body);
        if (bytes.length > limits.bodyBytes()) {
            throw Limits.reached("bodyBytes", limits.bodyBytes());
        }
        return bytes;
    }
}
