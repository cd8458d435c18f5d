package dev.sidestep.netcode;

import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.internal.client.ClientWorld;

/** What a client has during its stay in a cell with a simulation. */
record Stay(Simulation simulation, Controls controls, ClientWorld world, View view) {}
