/** The bank's own SFTP server. Its folders are views of the database; no request reaches a file system. */
@NullMarked
package io.h2h.mailbox;

import org.jspecify.annotations.NullMarked;
