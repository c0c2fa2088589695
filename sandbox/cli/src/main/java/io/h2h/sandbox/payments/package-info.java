/** Payment files to send. */
@NullMarked
package io.h2h.sandbox.payments;

import org.jspecify.annotations.NullMarked;
