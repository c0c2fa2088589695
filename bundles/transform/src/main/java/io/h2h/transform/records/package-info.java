/** Records of named fields as payments, whatever format carries them. */
@NullMarked
package io.h2h.transform.records;

import org.jspecify.annotations.NullMarked;
