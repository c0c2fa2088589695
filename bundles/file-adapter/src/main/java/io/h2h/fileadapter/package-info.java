/** The channels that the gateway polls: a partner's SFTP server, and local directories. */
@NullMarked
package io.h2h.fileadapter;

import org.jspecify.annotations.NullMarked;
