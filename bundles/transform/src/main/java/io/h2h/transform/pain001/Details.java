package io.h2h.transform.pain001;

import static java.util.Map.entry;

import io.h2h.transform.xml.Children;
import io.h2h.transform.xml.ContentModel;
import io.h2h.transform.xml.Leaf;
import io.h2h.transform.xml.XmlCursor;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the gateway does not act on but clearing may need. A payment's own value replaces its batch's. */
final class Details {
    private static final ContentModel PAYMENT_TYPE = new ContentModel("InstrPrty? SvcLvl* LclInstrm? CtgyPurp?");
    private static final ContentModel CODE_CHOICE = new ContentModel("Cd|Prtry");
    private static final Map<String, String> CODES = Map.of(
            "SvcLvl", "serviceLevel",
            "LclInstrm", "localInstrument",
            "CtgyPurp", "categoryPurpose",
            "Purp", "purpose");
    private static final Map<String, String> KEPT_WHOLE = Map.ofEntries(
            entry("InstrPrty", "priority"),
            entry("ChrgBr", "chargeBearer"),
            entry("ChrgsAcct", "chargesAccount"),
            entry("UltmtDbtr", "ultimateDebtor"),
            entry("UltmtCdtr", "ultimateCreditor"),
            entry("IntrmyAgt1", "intermediaryAgent1"),
            entry("IntrmyAgt2", "intermediaryAgent2"),
            entry("IntrmyAgt3", "intermediaryAgent3"),
            entry("IntrmyAgt1Acct", "intermediaryAgent1Account"),
            entry("IntrmyAgt2Acct", "intermediaryAgent2Account"),
            entry("IntrmyAgt3Acct", "intermediaryAgent3Account"),
            entry("CdtrAgtAcct", "creditorAgentAccount"),
            entry("InstrForDbtrAgt", "instructionForDebtorAgent"),
            entry("MndtRltdInf", "mandate"),
            entry("RgltryRptg", "regulatoryReporting"),
            entry("Tax", "tax"),
            entry("RltdRmtInf", "relatedRemittance"));

    private final XmlCursor xml;
    private final Map<String, String> inherited;
    /** Most payments add nothing, and share their batch's map. */
    private @Nullable Map<String, String> own;

    Details(XmlCursor xml, Map<String, String> inherited) {
        this.xml = xml;
        this.inherited = inherited;
    }

    static String join(String first, String separator, String second) {
        if (first.isEmpty() || second.isEmpty()) {
            return first.isEmpty() ? second : first;
        }
        return first + separator + second;
    }

    /** Takes the current element if it is a detail, and passes it otherwise. */
    void readOrSkip() throws IOException {
        String codeKey = CODES.get(xml.name());
        String wholeKey = KEPT_WHOLE.get(xml.name());
        if (codeKey != null) {
            add(codeKey, readCode());
        } else if (wholeKey != null) {
            add(wholeKey, xml.leaves());
        } else if (xml.name().equals("PmtTpInf")) {
            for (Children parts = xml.children(PAYMENT_TYPE); parts.next(); ) {
                readOrSkip();
            }
        } else {
            xml.skip();
        }
    }

    /** The ISO or proprietary code in the current element. */
    String readCode() throws IOException {
        String code = "";
        for (Children choice = xml.children(CODE_CHOICE); choice.next(); ) {
            code = xml.text();
        }
        return code;
    }

    void add(String key, List<Leaf> leaves) {
        String text = "";
        for (Leaf leaf : leaves) {
            text = join(text, "; ", leaf.toString());
        }
        add(key, text);
    }

    void add(String key, String value) {
        if (value.isEmpty()) {
            return;
        }
        if (own == null) {
            own = new HashMap<>();
        }
        own.merge(key, value, (earlier, later) -> earlier + " | " + later);
    }

    Map<String, String> all() {
        if (own == null) {
            return inherited;
        }
        inherited.forEach(own::putIfAbsent);
        return Map.copyOf(own);
    }
}
