package io.h2h.doctor;

import io.h2h.host.operator.Doctor;
import java.util.List;
import java.util.function.Consumer;

/** What some checks say is wrong. */
final class Said {
    private Said() {}

    static List<String> by(Consumer<Findings> checks) {
        return Findings.of("area", checks).stream()
                .filter(finding -> finding.level() != Doctor.Level.OK)
                .map(finding -> finding.level() + " " + finding.found())
                .toList();
    }
}
