/** A partner's SFTP server, for tests and the sandbox. */
@NullMarked
package io.h2h.sandbox.sshd;

import org.jspecify.annotations.NullMarked;
