/** gzip and zip, opened as streams and within limits. */
@NullMarked
package io.h2h.transform.archive;

import org.jspecify.annotations.NullMarked;
