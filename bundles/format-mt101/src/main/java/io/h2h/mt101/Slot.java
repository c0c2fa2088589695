package io.h2h.mt101;

import com.google.common.base.Splitter;
import io.h2h.api.ErrorCode;
import java.util.HashMap;
import java.util.Map;

/** A place in a sequence, with the tags that can fill it and the lines that they may have. */
enum Slot {
    MESSAGE_REFERENCE(1, "20"),
    CUSTOMER_REFERENCE(1, "21R"),
    INDEX(1, "28D"),
    INSTRUCTING_PARTY(1, "50C 50L"),
    ORDERING_CUSTOMER(5, "50F 50G 50H"),
    SERVICING_BANK(2, "52A 52C"),
    SENDING_BANK(2, "51A"),
    DATE(1, "30"),
    AUTHORISATION(1, "25"),
    REFERENCE(1, "21"),
    DEAL(1, "21F"),
    INSTRUCTION(1, "23E"),
    AMOUNT(1, "32B"),
    INTERMEDIARY(5, "56A 56C 56D"),
    CREDITOR_BANK(5, "57A 57C 57D"),
    BENEFICIARY(5, "59 59A 59F"),
    REMITTANCE(4, "70"),
    REGULATORY_REPORTING(3, "77B"),
    ORIGINAL_AMOUNT(1, "33B"),
    CHARGES(1, "71A"),
    CHARGES_ACCOUNT(1, "25A"),
    RATE(1, "36");

    private static final Map<String, Slot> BY_TAG = new HashMap<>();

    static {
        for (Slot slot : values()) {
            Splitter.on(' ').split(slot.tags).forEach(tag -> BY_TAG.put(tag, slot));
        }
    }

    private final int maxLines;
    private final String tags;

    Slot(int maxLines, String tags) {
        this.maxLines = maxLines;
        this.tags = tags;
    }

    static Slot of(Tag tag) {
        Slot slot = BY_TAG.get(tag.name());
        if (slot == null) {
            throw tag.fault(ErrorCode.FILE_002, "is not a field of an MT101");
        }
        // A line too many may be a field whose tag was mistyped.
        if (tag.lines().size() > slot.maxLines) {
            throw tag.fault(ErrorCode.FILE_002, "has " + tag.lines().size() + " lines, and may have " + slot.maxLines);
        }
        return slot;
    }

    String describe() {
        return "field " + tags.replace(" ", " or ");
    }
}
