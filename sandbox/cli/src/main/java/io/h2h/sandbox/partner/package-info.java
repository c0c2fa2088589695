/** The partner's side, with the programs that a real partner uses: gpg and sftp. */
@NullMarked
package io.h2h.sandbox.partner;

import org.jspecify.annotations.NullMarked;
