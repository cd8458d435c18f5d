/** Running a server in production: Prometheus metrics, and the sidecar of an Agones fleet. */
@NullMarked
package dev.sidestep.netcode.operations;

import org.jspecify.annotations.NullMarked;
