package io.h2h.mt101;

import static io.h2h.api.Problem.quote;
import static java.util.Objects.requireNonNullElse;

import com.prowidesoftware.swift.io.parser.SwiftParser;
import com.prowidesoftware.swift.model.SwiftMessage;
import io.h2h.api.ErrorCode;
import java.io.IOException;

/**
 * What the blocks before a message's text say.
 *
 * @param uetr empty if there is none
 */
record Header(String uetr) {
    static final Header NONE = new Header("");

    /** @param blocks everything from the first block up to the text block */
    static Header parse(String blocks, Lines lines) {
        SwiftMessage message;
        try {
            message = new SwiftParser(blocks).message();
        } catch (IOException | RuntimeException e) {
            throw lines.fault(ErrorCode.FILE_001, "the header " + quote(blocks) + " cannot be read.");
        }
        if (blocks.contains("{2:") && !"101".equals(message.getType())) {
            throw lines.fault(
                    ErrorCode.FILE_003,
                    "header block 2 " + quote(blocks.substring(blocks.indexOf("{2:"))) + " is not that of an MT101.");
        }
        return new Header(requireNonNullElse(message.getUETR(), ""));
    }
}
