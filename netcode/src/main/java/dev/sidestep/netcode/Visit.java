package dev.sidestep.netcode;

import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.internal.client.ClientWorld;

/** What a client has during one visit to a cell with a simulation. */
record Visit(Simulation simulation, Controls controls, ClientWorld world, View view) {}
