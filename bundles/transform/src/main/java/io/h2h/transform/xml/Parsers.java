package io.h2h.transform.xml;

import com.ctc.wstx.api.ReaderConfig;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.InputStream;
import java.lang.reflect.Field;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** Woodstox, set up for untrusted input and for a bundle that may be replaced. */
final class Parsers {
    private static final int BUFFER_CHARS = 16 * 1024;
    private static final ThreadLocal<?> RECYCLED_BUFFERS = recycledBuffers();

    private Parsers() {}

    /** Each file has its own factory, since a shared one would keep the names that any partner has sent. */
    static XMLStreamReader open(InputStream content) throws XMLStreamException {
        WstxInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(XMLInputFactory2.P_INTERN_NAMES, true);
        factory.setProperty(XMLInputFactory2.P_INTERN_NS_URIS, true);
        factory.getConfig().setInputBufferLength(BUFFER_CHARS);
        return factory.createXMLStreamReader(content);
    }

    /** Woodstox leaves its buffers with the thread, which is the host's and would pin this bundle's class loader. */
    static void releaseThread() {
        RECYCLED_BUFFERS.remove();
    }

    private static ThreadLocal<?> recycledBuffers() {
        try {
            Field field = ReaderConfig.class.getDeclaredField("mRecyclerRef");
            field.setAccessible(true);
            return (ThreadLocal<?>) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The embedded Woodstox keeps its buffers elsewhere", e);
        }
    }
}
