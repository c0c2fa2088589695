/** Writes, stores and delivers the reports that a file is owed. */
@NullMarked
package io.h2h.core.reporting;

import org.jspecify.annotations.NullMarked;
