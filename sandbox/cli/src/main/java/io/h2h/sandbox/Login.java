package io.h2h.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** A sandbox user with one role, for the web console and for SSH. */
public record Login(String user, String password, String role) {
    private static final int PASSWORD_BYTES = 10;

    /** Made at the first call, so also in a sandbox that has had none. */
    static List<Login> keptIn(Path file) throws IOException {
        if (!Files.exists(file)) {
            SecureRandom random = new SecureRandom();
            Json.write(
                    file,
                    Stream.of("viewer", "operator", "approver", "admin")
                            .map(role -> new Login(role, password(random), role))
                            .toList());
        }
        return List.of(Json.MAPPER.readValue(file.toFile(), Login[].class));
    }

    private static String password(SecureRandom random) {
        byte[] bytes = new byte[PASSWORD_BYTES];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
