package io.h2h.transform;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.step.StepContext;
import java.util.List;

/** Picks among the installed formats. Content beats the file's name, and a tie is refused. */
final class FormatChoice {
    private FormatChoice() {}

    static String choose(StepContext context, String fileName, byte[] head) {
        List<String> installed = context.extensionNames(PaymentFormat.class);
        if (installed.isEmpty()) {
            throw new GatewayException(ErrorCode.SYS_001, "No file format is installed.");
        }
        List<String> candidates = recognising(context, installed, "", head);
        if (candidates.isEmpty()) {
            candidates = recognising(context, installed, fileName, head);
        }
        if (candidates.isEmpty()) {
            throw new GatewayException(
                    ErrorCode.FILE_003, "The file is in none of these formats: " + String.join(", ", installed) + ".");
        }
        List<String> chosen =
                candidates.size() == 1 ? candidates : recognising(context, candidates, fileName, new byte[0]);
        if (chosen.size() != 1) {
            throw new GatewayException(
                    ErrorCode.FILE_003,
                    "The file could be " + String.join(" or ", candidates)
                            + "; the profile's 'format' must say which.");
        }
        return chosen.get(0);
    }

    private static List<String> recognising(StepContext context, List<String> names, String fileName, byte[] head) {
        return names.stream()
                .filter(name -> context.extension(PaymentFormat.class, name).recognises(fileName, head.clone()))
                .toList();
    }
}
