package io.h2h.host.operator;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Checks whether this node is fit for production. It changes no setting and moves no money. */
@ProviderType
public interface Doctor {
    /** How much a finding matters. */
    enum Level {
        OK,
        /** It works, at a risk that the bank may choose to take. */
        WARN,
        /** Money, files or secrets are at risk, or files will wait. */
        FAIL
    }

    /** One thing that was looked at; {@code mend} is empty when all is well. */
    record Finding(String area, Level level, String found, String mend) {}

    List<Finding> examine();
}
