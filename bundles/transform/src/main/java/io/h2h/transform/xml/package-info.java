/** Walking untrusted XML once, within limits, while a schema validates it. */
@NullMarked
package io.h2h.transform.xml;

import org.jspecify.annotations.NullMarked;
