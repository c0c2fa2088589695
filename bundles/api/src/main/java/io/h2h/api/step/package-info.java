/**
 * What a step sees. A step is an {@code org.apache.camel.Processor} service with {@link io.h2h.api.Extension#STEP_CODE}.
 * It is called from many threads at once. The body depends on its place in the profile:
 *
 * <ul>
 *   <li>in intake, an {@code InputStream}, which a file step may wrap, until a step sets a {@link
 *       io.h2h.api.format.PaymentSource};
 *   <li>from there on and in screening, a {@link io.h2h.api.step.PaymentGroup};
 *   <li>in posting, {@link io.h2h.api.banking.Postings};
 *   <li>in reporting, a {@link io.h2h.api.report.Report}, until a step sets a {@link io.h2h.api.report.ReportFile}.
 * </ul>
 *
 * <p>Intake runs before the signature is proven and may run again, so its steps must have no outside effects.
 */
@Version("1.0.0")
@NullMarked
package io.h2h.api.step;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
