/** JSON and NDJSON. */
@NullMarked
package io.h2h.transform.json;

import org.jspecify.annotations.NullMarked;
