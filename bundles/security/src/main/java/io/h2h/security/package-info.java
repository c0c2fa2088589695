/** Streaming OpenPGP: decrypt and verify what partners send, sign and encrypt what they get back. */
@NullMarked
package io.h2h.security;

import org.jspecify.annotations.NullMarked;
