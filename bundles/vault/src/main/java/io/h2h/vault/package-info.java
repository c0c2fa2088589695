/** Secrets from Vault. */
@NullMarked
package io.h2h.vault;

import org.jspecify.annotations.NullMarked;
