/** What both ports share: the game connections, their queues, and who may open one. */
@NullMarked
package dev.sidestep.web.server.internal.link;

import org.jspecify.annotations.NullMarked;
