package io.h2h.mt101;

import static java.util.Objects.requireNonNullElse;

import com.prowidesoftware.swift.model.field.Field59;
import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the ordering customer (50F, 50G, 50H) and the beneficiary (59, 59A, 59F). */
final class Customers {
    private static final int NAME_LINES = 4;

    private Customers() {}

    /** The account is empty unless the first line gives one. */
    static Party read(Tag tag) {
        // Every option has the outline of field 59: perhaps an account, then up to four lines.
        List<String> lines = tag.lines();
        int room = lines.get(0).startsWith("/") ? NAME_LINES + 1 : NAME_LINES;
        Field59 field = new Field59(String.join("\r\n", lines.subList(0, Math.min(room, lines.size()))));
        boolean numbered = tag.name().endsWith("F");
        List<String> name = new ArrayList<>(1);
        List<String> address = new ArrayList<>(3);
        for (int component = 2; component <= field.componentsSize(); component++) {
            String line = field.getComponent(component);
            if (line == null) {
                continue;
            }
            if (!numbered) {
                (name.isEmpty() ? name : address).add(line);
            } else if (line.startsWith("1/")) {
                name.add(line.substring(2));
            } else if (line.startsWith("2/") || line.startsWith("3/")) {
                address.add(line.substring(2));
            }
        }
        return new Party(
                String.join(" ", name), requireNonNullElse(field.getAccount(), ""), "", String.join(", ", address));
    }

    /** Null if nothing of the beneficiary is lost in reading it. */
    static @Nullable Problem faultOfBeneficiary(Tag tag) {
        List<String> lines = tag.lines();
        if (!lines.get(0).startsWith("/") || lines.get(0).startsWith("//")) {
            return tag.problem(ErrorCode.VAL_001, "does not start with the account, as /ACCOUNT");
        }
        if (tag.name().endsWith("F")) {
            for (String line : lines.subList(1, lines.size())) {
                if (!line.startsWith("1/") && !line.startsWith("2/") && !line.startsWith("3/")) {
                    return tag.problem(ErrorCode.VAL_013, "has a line that does not start with 1/, 2/ or 3/");
                }
            }
        }
        return null;
    }
}
