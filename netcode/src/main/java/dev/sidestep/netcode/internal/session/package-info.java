/** Open sessions: one side of an encrypted connection, and the table in which a server keeps them. */
@NullMarked
package dev.sidestep.netcode.internal.session;

import org.jspecify.annotations.NullMarked;
