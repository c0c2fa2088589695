package io.h2h.finacle;

import io.h2h.api.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Every error and transaction id in a reply, wherever it stands. Each bank's scripts name their own fields, so this goes
 * by what a field looks like; a sign of trouble that has no code counts as an unmapped error.
 */
final class Findings {
    private static final Set<String> ID_FIELDS = Set.of("trnid", "tranid", "trn_id", "tran_id");
    private static final Set<String> FAILURE_WORDS = Set.of("FAILURE", "FAILED", "FAIL", "ERROR");

    /** The code is empty when the core gave none. */
    private record CoreError(String code, String description) {}

    private final ErrorMap meanings;
    private final List<CoreError> errors = new ArrayList<>();
    private final List<String> transactionIds = new ArrayList<>();
    private boolean failureDeclared;

    Findings(XmlElement fixml, ErrorMap meanings) {
        this.meanings = meanings;
        search(fixml, false, false);
    }

    boolean isClean() {
        return errors.isEmpty() && !failureDeclared;
    }

    boolean hasGeneralError() {
        return errors.stream().map(CoreError::code).anyMatch(ErrorMap::isGeneral);
    }

    List<String> transactionIds() {
        return transactionIds;
    }

    /** The meaning of the first error, provided that every error says that no money moved. */
    @Nullable
    ErrorCode rejection() {
        boolean all = !errors.isEmpty()
                && errors.stream().allMatch(error -> meanings.rejections().containsKey(error.code()));
        return all ? meanings.rejections().get(errors.get(0).code()) : null;
    }

    /** For operators. */
    String describe() {
        List<String> parts = new ArrayList<>();
        parts.add(transactionIds.isEmpty() ? "no TrnId" : "TrnId " + String.join(" and ", transactionIds));
        errors.forEach(error -> parts.add("error " + (error.code() + " " + error.description()).strip()));
        if (errors.isEmpty()) {
            parts.add(failureDeclared ? "a failure with no error code" : "no error");
        }
        return String.join(", ", parts);
    }

    /** The fields of one element belong together: a code explains the description beside it. */
    private void search(XmlElement parent, boolean inCustomData, boolean inError) {
        List<String> codes = new ArrayList<>();
        String description = "";
        for (XmlElement child : parent.children()) {
            String name = child.name().toLowerCase(Locale.ROOT);
            String text = child.text();
            boolean custom = inCustomData || name.endsWith("_customdata");
            boolean error = inError || isErrorField(name);
            if (!child.isEmpty() && ID_FIELDS.contains(name)) {
                transactionIds.add(text);
            }
            descend(child, custom, error);
            if (text.isEmpty()) {
                continue;
            }
            boolean namedAsCode = name.endsWith("code") || name.endsWith("cd");
            boolean known = custom && meanings.isKnownError(text);
            if ((namedAsCode && error) || (known && (namedAsCode || error || name.contains("status")))) {
                codes.add(text);
            } else if (error && description.isEmpty()) {
                description = text;
            }
            // A code in a field of no known purpose is too weak to reject a payment, and too strong to ignore.
            failureDeclared |= (custom && meanings.isMapped(text))
                    || ((custom || name.equals("status")) && FAILURE_WORDS.contains(text.toUpperCase(Locale.ROOT)));
        }
        keep(codes, description, inCustomData);
    }

    private void descend(XmlElement element, boolean custom, boolean error) {
        int before = errors.size();
        if (!element.children().isEmpty()) {
            search(element, custom, error);
        }
        String name = element.name();
        boolean needsCode = !custom && (name.endsWith("Exception") || name.equals("ErrorDetail"));
        boolean nestedCode = name.equals("ErrorCode") && !element.children().isEmpty();
        if ((needsCode && errors.size() == before) || nestedCode) {
            errors.add(new CoreError("", "with no code in " + name));
        }
    }

    private void keep(List<String> codes, String description, boolean custom) {
        if (codes.isEmpty() && !description.isEmpty()) {
            errors.add(new CoreError("", description));
        }
        for (String code : codes) {
            if (!custom || !meanings.harmless().contains(code)) {
                errors.add(new CoreError(code, description));
            }
        }
    }

    private static boolean isErrorField(String name) {
        return name.startsWith("err")
                || name.contains("error")
                || name.contains("_err")
                || name.endsWith("exception")
                || name.startsWith("fault");
    }
}
