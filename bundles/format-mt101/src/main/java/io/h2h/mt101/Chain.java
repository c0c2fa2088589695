package io.h2h.mt101;

import com.prowidesoftware.swift.model.field.Field28D;
import io.h2h.api.ErrorCode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sees that chained messages (field 28D: 1/3, 2/3, 3/3) are all there and in order. */
final class Chain {
    private static final Pattern INDEX = Pattern.compile("\\d{1,5}/\\d{1,5}");

    private int index;
    private int total;
    private @Nullable Tag last;

    void add(Tag tag) {
        if (!INDEX.matcher(tag.value()).matches()) {
            throw tag.fault(ErrorCode.FILE_002, "is not a message index and total, such as 1/1");
        }
        Field28D field = new Field28D(tag.value());
        int statedTotal = Integer.parseInt(field.getComponent2());
        if (index == total) {
            index = 0;
            total = Math.max(1, statedTotal);
        }
        index++;
        if (Integer.parseInt(field.getComponent1()) != index || statedTotal != total) {
            throw tag.fault(ErrorCode.FILE_006, "stands where message " + index + "/" + total + " belongs");
        }
        last = tag;
    }

    void requireComplete() {
        if (last != null && index < total) {
            throw last.fault(ErrorCode.FILE_006, "is in the last message; a file must hold its whole chain");
        }
    }
}
