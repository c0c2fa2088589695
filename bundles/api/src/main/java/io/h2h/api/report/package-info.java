/** Status reports for partners. */
@Version("1.0.0")
@NullMarked
package io.h2h.api.report;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
