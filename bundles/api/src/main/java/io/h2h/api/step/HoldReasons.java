package io.h2h.api.step;

import io.h2h.api.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Joins the reasons of a payment's holds. The text is all that is stored between phases, so it is read back here. */
final class HoldReasons {
    private static final int MAX_REASONS = 6;
    private static final String FURTHER = " Further holds: ";
    /** What a {@link Problem} keeps, less the room for the count. */
    private static final int MAX_CHARS = 575;

    private static final Pattern NEXT = Pattern.compile("(?= Also [A-Z]+_\\d{3}: )");
    private static final Pattern COUNT = Pattern.compile(FURTHER + "(\\d{1,7})\\.$");

    private HoldReasons() {}

    static Problem join(Problem held, Problem further) {
        Matcher count = COUNT.matcher(held.detail());
        boolean counted = count.find();
        int unnamed = counted ? Integer.parseInt(count.group(1)) : 0;
        String named = counted ? held.detail().substring(0, count.start()) : held.detail();
        List<String> reasons = new ArrayList<>(List.of(NEXT.split(named, MAX_REASONS)));

        String reason = " Also " + further.code() + ": " + further.detail();
        if (reasons.contains(reason) || further.equals(new Problem(held.code(), reasons.get(0)))) {
            return held;
        }
        if (reasons.size() < MAX_REASONS) {
            reasons.add(reason);
        } else {
            unnamed++;
        }
        return new Problem(held.code(), fit(reasons) + (unnamed == 0 ? "" : FURTHER + unnamed + "."));
    }

    /** Shortens the longest, so that none pushes another out. */
    private static String fit(List<String> reasons) {
        int room = MAX_CHARS;
        int left = reasons.size();
        for (int length :
                reasons.stream().mapToInt(HoldReasons::length).sorted().toArray()) {
            if (length > room / left) {
                int share = room / left;
                return reasons.stream().map(reason -> shorten(reason, share)).collect(Collectors.joining());
            }
            room -= length;
            left--;
        }
        return String.join("", reasons);
    }

    private static String shorten(String text, int maxChars) {
        return length(text) <= maxChars ? text : text.substring(0, text.offsetByCodePoints(0, maxChars - 3)) + "...";
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
