package io.h2h.transform.xml;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import javax.xml.XMLConstants;
import javax.xml.transform.sax.SAXSource;
import javax.xml.validation.Schema;
import javax.xml.validation.Validator;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * One run of a validator over events that come from elsewhere. It poses as a SAX parser because only then does the JDK's
 * validator believe that names are interned, and stop hashing each one again.
 */
final class SchemaPass extends XMLFilterImpl {
    private static final String INTERNED_NAMES = "http://xml.org/sax/features/string-interning";
    private static final String XERCES = "http://apache.org/xml/";

    /** Output that nobody reads. No check is among these. */
    private static final List<String> UNUSED_OUTPUT = List.of("augment-psvi", "normalized-value", "element-default");

    private final Events events;

    /** Shows a validator one element, with all that it holds. */
    @FunctionalInterface
    interface Events {
        void showTo(ContentHandler validator) throws IOException;
    }

    private SchemaPass(Events events) {
        this.events = events;
    }

    static void run(Schema schema, Events events) throws IOException, SAXException {
        Validator validator = schema.newValidator();
        validator.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        validator.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
        validator.setProperty(XERCES + "properties/locale", Locale.ROOT);
        for (String output : UNUSED_OUTPUT) {
            validator.setFeature(XERCES + "features/validation/schema/" + output, false);
        }
        // ISO's schemas have no key or unique constraints, yet looking for them takes a sixth of the time.
        validator.setFeature(XERCES + "features/validation/identity-constraint-checking", false);
        validator.validate(new SAXSource(new SchemaPass(events), new InputSource()));
    }

    @Override
    public boolean getFeature(String name) {
        return name.equals(INTERNED_NAMES);
    }

    @Override
    public void parse(InputSource unused) throws IOException, SAXException {
        startDocument();
        events.showTo(getContentHandler());
        endDocument();
    }
}
