/** Certificates, read from files or made here. */
@NullMarked
package dev.sidestep.web.server.internal.tls;

import org.jspecify.annotations.NullMarked;
