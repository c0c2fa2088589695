package io.h2h.finacle;

import io.h2h.api.ErrorCode;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What this bank's error codes mean. Any other code leaves a payment in doubt.
 *
 * @param rejections codes that say that no money moved
 * @param doubts codes that the bank has named as errors, but that do not say so
 * @param harmless codes that a bank's script puts in an error field of the custom data to say that all is well
 */
record ErrorMap(Map<String, ErrorCode> rejections, Set<String> doubts, Set<String> harmless) {
    static final String PREFIX = "error.";

    private static final String DOUBT = "doubt";
    private static final String NONE = "none";
    private static final Set<String> OUTCOME_UNKNOWN = Set.of("9999", "SYS");
    private static final Map<String, ErrorCode> DEFAULTS =
            Map.of("E0015", ErrorCode.FIN_001, "GF3", ErrorCode.FIN_002, "GF4", ErrorCode.FIN_003);

    static ErrorMap read(Settings settings) {
        Map<String, ErrorCode> rejections = new HashMap<>(DEFAULTS);
        Set<String> doubts = new HashSet<>();
        Set<String> harmless = new HashSet<>();
        for (String key : settings.values().keySet()) {
            String code = key.substring(PREFIX.length());
            String meaning =
                    settings.choice(key, DOUBT, "FIN_001", "FIN_002", "FIN_003", "FIN_004", "FIN_005", DOUBT, NONE);
            if (code.isEmpty()) {
                throw new InvalidSetting(key, "must end with the core's error code");
            }
            if (OUTCOME_UNKNOWN.contains(code) && !meaning.equals(DOUBT)) {
                throw new InvalidSetting(key, "must be doubt: with this code the core does not know the outcome");
            }
            rejections.remove(code);
            if (meaning.equals(NONE)) {
                harmless.add(code);
            } else if (!meaning.equals(DOUBT)) {
                rejections.put(code, ErrorCode.valueOf(meaning));
            } else if (!OUTCOME_UNKNOWN.contains(code)) {
                doubts.add(code);
            }
        }
        return new ErrorMap(Map.copyOf(rejections), Set.copyOf(doubts), Set.copyOf(harmless));
    }

    /** Leaves out the core's general codes, since a harmless field can hold 9999 too. */
    boolean isMapped(String code) {
        return rejections.containsKey(code) || doubts.contains(code);
    }

    boolean isKnownError(String code) {
        return isMapped(code) || isGeneral(code);
    }

    /** Whether the code tells of the core's own trouble, not of the request. */
    static boolean isGeneral(String code) {
        return OUTCOME_UNKNOWN.contains(code);
    }
}
