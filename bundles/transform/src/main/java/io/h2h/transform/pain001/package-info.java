/** ISO 20022 customer credit transfer initiations. */
@NullMarked
package io.h2h.transform.pain001;

import org.jspecify.annotations.NullMarked;
