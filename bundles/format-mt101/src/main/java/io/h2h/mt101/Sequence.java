package io.h2h.mt101;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of sequence A, which holds for a whole message, or of one sequence B, which is a transaction. */
final class Sequence {
    private static final int MAX_INSTRUCTIONS = 20;
    private static final List<Slot> GENERAL = List.of(
            Slot.MESSAGE_REFERENCE,
            Slot.CUSTOMER_REFERENCE,
            Slot.INDEX,
            Slot.INSTRUCTING_PARTY,
            Slot.ORDERING_CUSTOMER,
            Slot.SERVICING_BANK,
            Slot.SENDING_BANK,
            Slot.DATE,
            Slot.AUTHORISATION);
    private static final List<Slot> TRANSACTION = List.of(
            Slot.REFERENCE,
            Slot.DEAL,
            Slot.INSTRUCTION,
            Slot.AMOUNT,
            Slot.INSTRUCTING_PARTY,
            Slot.ORDERING_CUSTOMER,
            Slot.SERVICING_BANK,
            Slot.INTERMEDIARY,
            Slot.CREDITOR_BANK,
            Slot.BENEFICIARY,
            Slot.REMITTANCE,
            Slot.REGULATORY_REPORTING,
            Slot.ORIGINAL_AMOUNT,
            Slot.CHARGES,
            Slot.CHARGES_ACCOUNT,
            Slot.RATE);

    private final Map<Slot, Tag> fields = new EnumMap<>(Slot.class);
    private final List<Tag> instructions = new ArrayList<>();
    private final String name;
    private final int line;

    private Sequence(String name, List<Slot> order, Messages messages) throws IOException {
        this.name = name;
        line = messages.lineNumber();
        int reached = -1;
        for (Tag tag = messages.peek(); tag != null; tag = messages.peek()) {
            Slot slot = Slot.of(tag);
            if (slot == Slot.REFERENCE && reached >= 0) {
                break;
            }
            int place = order.indexOf(slot);
            if (slot == Slot.INSTRUCTION && place >= Math.max(0, reached)) {
                addInstruction(tag);
            } else if (place > reached) {
                fields.put(slot, tag);
            } else {
                throw tag.fault(ErrorCode.FILE_002, "is repeated or out of order in " + name);
            }
            reached = place;
            messages.advance();
        }
    }

    static Sequence general(Messages messages) throws IOException {
        return new Sequence("sequence A", GENERAL, messages);
    }

    static Sequence transaction(Messages messages) throws IOException {
        return new Sequence("sequence B", TRANSACTION, messages);
    }

    @Nullable
    Tag optional(Slot slot) {
        return fields.get(slot);
    }

    Tag required(Slot slot) {
        Tag tag = fields.get(slot);
        if (tag == null) {
            throw lacks(slot);
        }
        return tag;
    }

    GatewayException lacks(Slot slot) {
        return new GatewayException(Problem.atLine(line, ErrorCode.FILE_002, name + " lacks " + slot.describe() + "."));
    }

    List<Tag> instructions() {
        return instructions;
    }

    private void addInstruction(Tag tag) {
        if (instructions.size() == MAX_INSTRUCTIONS) {
            throw tag.fault(ErrorCode.FILE_005, "is over the limit of " + MAX_INSTRUCTIONS + " instructions");
        }
        instructions.add(tag);
    }
}
