package io.h2h.flows.plan;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Problem;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps Camel's Simple language to reading the message. Left alone, it also reaches beans, classes, files, the
 * environment and system properties.
 */
public final class SimpleText {
    private static final String PATH = "(\\[[\\w -]+]|\\.[\\w-]+)*";
    private static final Pattern FUNCTION = Pattern.compile("\\$\\{((body|(headers?|exchangeProperty)\\.[\\w-]+)" + PATH
            + "|exception\\.message|exchangeId|uuid|null|random\\(\\d{1,9}(,\\d{1,9})?\\)|date:now:[\\w .:/'-]+)}");
    private static final Pattern OTHER_FUNCTION = Pattern.compile("\\$\\w*\\{[^}]*}?");
    private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"");
    private static final Pattern TYPE_TEST = Pattern.compile("(^|\\s)!?is(\\s|$)");
    private static final Pattern NUMBER_WITH_COMMA = Pattern.compile("\\s([<>]=?\\s+['\"]?|[=!]=\\s+)-?\\d[\\d.]*,\\d");

    private SimpleText() {}

    /** Throws {@link InvalidSetting} under the path. */
    public static void check(String path, String text, boolean predicate) {
        refuseResource(path, text);
        String rest = FUNCTION.matcher(text).replaceAll("_");
        Matcher other = OTHER_FUNCTION.matcher(rest);
        if (other.find()) {
            throw new InvalidSetting(
                    path,
                    "may not use " + Problem.quote(other.group()) + "; Simple may read body, header.NAME,"
                            + " exchangeProperty.NAME and exception.message, and JSONata does the rest");
        }
        if (predicate && NUMBER_WITH_COMMA.matcher(rest).find()) {
            // Camel would take it, and compare with something else.
            throw new InvalidSetting(path, "has a number with a comma; write it as 10000.50");
        }
        if (rest.contains("~>")
                || (predicate
                        && TYPE_TEST
                                .matcher(QUOTED.matcher(rest).replaceAll("_"))
                                .find())) {
            throw new InvalidSetting(path, "may not use the operators 'is' and '~>'");
        }
    }

    /** Camel would load what follows, in any language. */
    static void refuseResource(String path, String text) {
        if (text.lines().anyMatch(line -> line.strip().startsWith("resource:"))) {
            throw new InvalidSetting(path, "may not load a resource");
        }
    }
}
