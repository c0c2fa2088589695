/** What operators do about doubts, holds, dead letters and pauses, and the inquiries that settle doubts unaided. */
@NullMarked
package io.h2h.review;

import org.jspecify.annotations.NullMarked;
