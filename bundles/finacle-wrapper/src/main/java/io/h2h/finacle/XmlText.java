package io.h2h.finacle;

/** Keeps text as text inside XML. */
final class XmlText {
    private XmlText() {}

    /** Appends an element. Control characters, and whatever XML cannot carry, become spaces. */
    static StringBuilder field(StringBuilder xml, String name, String text) {
        return escape(xml.append('<').append(name).append('>'), text)
                .append("</")
                .append(name)
                .append('>');
    }

    static StringBuilder escape(StringBuilder xml, String text) {
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            switch (c) {
                case '&' -> xml.append("&amp;");
                case '<' -> xml.append("&lt;");
                case '>' -> xml.append("&gt;");
                default -> xml.appendCodePoint(isCarried(c) ? c : ' ');
            }
        }
        return xml;
    }

    /** Whether the core would read exactly this text. */
    static boolean arrivesUnchanged(String text) {
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            if (!isCarried(c)) {
                return false;
            }
            i += Character.charCount(c);
        }
        return true;
    }

    private static boolean isCarried(int c) {
        boolean loneSurrogate = c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
        return !Character.isISOControl(c) && !loneSurrogate && c != 0xFFFE && c != 0xFFFF;
    }
}
