/** Single payments: gathered into files, hurried through, and answered. */
@NullMarked
package io.h2h.core.single;

import org.jspecify.annotations.NullMarked;
