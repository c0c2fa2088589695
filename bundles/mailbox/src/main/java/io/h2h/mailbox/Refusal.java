package io.h2h.mailbox;

import java.io.IOException;
import org.apache.sshd.sftp.common.SftpConstants;

/** A request that is not carried out, with an SFTP status and a sentence that the partner may read. */
final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    private final int status;

    private Refusal(int status, String sentence) {
        super(sentence);
        this.status = status;
    }

    static Refusal noSuchFile() {
        return new Refusal(SftpConstants.SSH_FX_NO_SUCH_FILE, "No such file.");
    }

    static Refusal denied(String sentence) {
        return new Refusal(SftpConstants.SSH_FX_PERMISSION_DENIED, sentence);
    }

    static Refusal failed(String sentence) {
        return new Refusal(SftpConstants.SSH_FX_FAILURE, sentence);
    }

    static Refusal unsupported() {
        return new Refusal(SftpConstants.SSH_FX_OP_UNSUPPORTED, "A mailbox does not offer this.");
    }

    int status() {
        return status;
    }
}
