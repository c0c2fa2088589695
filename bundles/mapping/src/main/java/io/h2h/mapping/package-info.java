/** JOLT, JSONata and XSLT engines. */
@NullMarked
package io.h2h.mapping;

import org.jspecify.annotations.NullMarked;
