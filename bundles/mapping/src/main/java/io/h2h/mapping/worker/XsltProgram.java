package io.h2h.mapping.worker;

import io.h2h.host.mapping.XmlElement;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import javax.xml.transform.sax.SAXSource;
import net.sf.saxon.Configuration;
import net.sf.saxon.lib.Feature;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmDestination;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.s9api.XmlProcessingError;
import net.sf.saxon.s9api.Xslt30Transformer;
import net.sf.saxon.s9api.XsltCompiler;
import net.sf.saxon.s9api.XsltExecutable;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;

/** A stylesheet. An input that is not XML comes as the element {@code record}. */
final class XsltProgram implements Program {
    static final String SAMPLE = """
            <b xsl:version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
               xmlns:xs="http://www.w3.org/2001/XMLSchema" c="{replace(*/a, '1', '2')}"
              ><xsl:value-of select="format-number(xs:decimal(*/a) * 2, '0.00')"/></b>""";

    private static final Processor SAXON = closedProcessor();

    private final XsltExecutable stylesheet;

    XsltProgram(String text) throws Exception {
        XsltCompiler compiler = SAXON.newXsltCompiler();
        List<XmlProcessingError> errors = new ArrayList<>();
        compiler.setErrorList(errors);
        try {
            stylesheet = compiler.compile(
                    new SAXSource(new StylesheetFilter(), new InputSource(new StringReader(text.stripLeading()))));
        } catch (SaxonApiException e) {
            throw new Refusal(errors.stream()
                    .filter(error -> !error.isWarning())
                    .map(error ->
                            error.getMessage() + inLine(error.getLocation().getLineNumber()))
                    .findFirst()
                    .orElse(String.valueOf(e.getMessage())));
        }
        XPathAudit.check(stylesheet);
    }

    static String inLine(int line) {
        return line > 0 ? ", in its line " + line : "";
    }

    @Override
    public Run with(Map<?, ?> variables) throws SaxonApiException, XMLStreamException {
        Map<QName, XdmValue> parameters = new HashMap<>();
        for (Map.Entry<?, ?> variable : variables.entrySet()) {
            String name = variable.getKey().toString();
            parameters.put(new QName(name), parameter(name, variable.getValue()));
        }
        return input -> apply(document("record", input), parameters);
    }

    private @Nullable Object apply(XdmNode input, Map<QName, XdmValue> parameters) throws SaxonApiException {
        Xslt30Transformer transformer = stylesheet.load30();
        transformer.setErrorReporter(error -> {});
        transformer.setMessageHandler(message -> {
            if (message.isTerminate()) {
                throw new Refusal(message.getStringValue());
            }
        });
        transformer.setStylesheetParameters(parameters);
        transformer.setGlobalContextItem(input);
        XdmDestination result = new XdmDestination();
        try {
            transformer.applyTemplates(input, result);
        } catch (SaxonApiException e) {
            throw new Refusal(e.getMessage() + inLine(e.getLineNumber()));
        }
        return SaxonTrees.valueOf(result.getXdmNode());
    }

    private static XdmValue parameter(String name, @Nullable Object value)
            throws SaxonApiException, XMLStreamException {
        if (value instanceof String text) {
            return new XdmAtomicValue(text);
        } else if (value instanceof BigDecimal number) {
            return new XdmAtomicValue(number);
        } else if (value instanceof Boolean flag) {
            return new XdmAtomicValue(flag);
        }
        return document(name, value).getOutermostElement();
    }

    private static XdmNode document(String name, @Nullable Object value) throws SaxonApiException, XMLStreamException {
        return SaxonTrees.document(
                SAXON, value instanceof XmlElement element ? element : XmlElement.of("", name, value));
    }

    /** A second fence behind {@link StylesheetFilter} and {@link XPathAudit}: nothing can be fetched. */
    private static Processor closedProcessor() {
        Processor processor = new Processor(false);
        processor.setConfigurationProperty(Feature.ALLOW_EXTERNAL_FUNCTIONS, false);
        processor.setConfigurationProperty(Feature.DISABLE_XSL_EVALUATE, true);
        processor.setConfigurationProperty(Feature.ALLOWED_PROTOCOLS, "");
        Configuration configuration = processor.getUnderlyingConfiguration();
        configuration.setResourceResolver(request -> {
            throw closed();
        });
        configuration.setUnparsedTextURIResolver((uri, encoding, config) -> {
            throw closed();
        });
        configuration.setCollectionFinder((context, uri) -> {
            throw closed();
        });
        return processor;
    }

    private static XPathException closed() {
        return new XPathException("A stylesheet cannot read files or addresses");
    }
}
