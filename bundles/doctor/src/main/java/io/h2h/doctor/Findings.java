package io.h2h.doctor;

import io.h2h.api.Accounts;
import io.h2h.host.operator.Doctor.Finding;
import io.h2h.host.operator.Doctor.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What the checks of one area have found. */
final class Findings {
    private static final int MAX_NAMED = 10;

    private final String area;
    private final List<Finding> found = new ArrayList<>();

    private Findings(String area) {
        this.area = area;
    }

    /** A check that cannot finish is a failure, and keeps no other area from being checked. */
    static List<Finding> of(String area, Consumer<Findings> checks) {
        Findings findings = new Findings(area);
        try {
            checks.accept(findings);
        } catch (RuntimeException e) {
            findings.fail(
                    "This could not be checked: " + Accounts.maskAll(String.valueOf(e.getMessage())),
                    "Mend that, and run h2h:doctor again.");
        }
        return findings.found;
    }

    void ok(String what) {
        add(Level.OK, what, "");
    }

    void warn(String what, String mend) {
        add(Level.WARN, what, mend);
    }

    void fail(String what, String mend) {
        add(Level.FAIL, what, mend);
    }

    void add(Level level, String what, String mend) {
        found.add(new Finding(area, level, what, mend));
    }

    /** States a fact, and how to mend it unless it is good. */
    void judge(boolean good, Level otherwise, String fact, String mend) {
        add(good ? Level.OK : otherwise, fact, good ? "" : mend);
    }

    /** Says that all is well, if nothing else was said. */
    void otherwiseOk(String what) {
        if (found.isEmpty()) {
            ok(what);
        }
    }

    /** A list that stays readable with a thousand partners. */
    static String some(Collection<String> names) {
        String first = names.stream().limit(MAX_NAMED).collect(Collectors.joining(", "));
        return names.size() > MAX_NAMED ? first + " and " + (names.size() - MAX_NAMED) + " more" : first;
    }
}
